"""The console's own process: a web server that any source of stream lines can feed."""
