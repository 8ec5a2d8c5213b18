"""Engine values as pictures and text boards."""
