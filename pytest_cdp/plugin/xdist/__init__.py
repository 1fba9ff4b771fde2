"""Getting workers' files to xdist's controller, which may be on another machine."""
