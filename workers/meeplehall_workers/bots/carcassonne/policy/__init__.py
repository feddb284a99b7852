"""The policy: a quick, learned guess at which turns are worth evaluating."""
