"""What is behind `emulate`. Nothing else in the package imports PyTorch."""
