"""Running a harvest: the sources that users define, their harvesters, checkpoints and retries."""
