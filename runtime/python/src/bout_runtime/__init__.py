"""Runs a Python script for the host. Everything at the top level of these modules runs when the runtime is built."""
