"""A tape as sound. Only this package imports numpy and miniaudio, and pages leave it out."""
