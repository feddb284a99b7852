"""The RQ jobs of Meeplehall, and the bots that they run."""
