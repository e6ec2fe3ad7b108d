class HostingError(Exception):
    """Something that whoever runs the server can mend. It is shown as one line, without a traceback."""
