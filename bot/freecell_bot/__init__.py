"""The race server, its chat front ends and its command line. None of it is public Python API."""
