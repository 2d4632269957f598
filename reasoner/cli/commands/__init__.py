"""The commands. Each imports the library only once it runs, to keep --help quick."""
