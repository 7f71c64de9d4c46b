"""The thought screen and the operator's console."""
