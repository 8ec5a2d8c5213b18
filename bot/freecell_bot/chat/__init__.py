"""Every command and reply, once, for all front ends."""
