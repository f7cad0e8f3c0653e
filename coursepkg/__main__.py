"""Make ``python -m coursepkg`` the same as the ``coursepkg`` command."""

from coursepkg.cli import main

if __name__ == "__main__":
    main()
