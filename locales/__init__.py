"""One gettext catalogue a language. docs/languages.md says how to correct or add one."""
