"""A made-up university on loopback addresses, for measuring and testing the crawler."""
