"""The practice site: our own pages on loopback, which record what reaches them."""
