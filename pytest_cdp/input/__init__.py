"""What actions are built from: keys, devices, pace, aim and read-back."""
