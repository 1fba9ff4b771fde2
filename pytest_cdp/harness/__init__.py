"""What proves a browser tool: the driver contract, drivers, and the practice site."""
