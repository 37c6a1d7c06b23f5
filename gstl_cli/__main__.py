"""`python -m gstl_cli` is `gstl`."""

from gstl_cli.cli.app import main

if __name__ == "__main__":
    main()
