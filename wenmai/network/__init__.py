"""Networks drawn from a snapshot's outline, for the explorer and for other tools."""
