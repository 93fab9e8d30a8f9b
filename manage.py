#!/usr/bin/env python
"""Django's command line; the installed package calls the same thing `fishsite`."""

from fishsite.cli import main

if __name__ == "__main__":
    main()
