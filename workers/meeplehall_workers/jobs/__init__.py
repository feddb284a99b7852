"""What RQ runs. The service names these functions by string, so queued jobs pin their names."""
