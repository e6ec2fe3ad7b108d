"""Measures the real server over loopback. ``docs/performance.md`` gives the method and the figures."""
