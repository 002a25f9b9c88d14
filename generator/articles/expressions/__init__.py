"""What `{{ … }}` means: values, operators and the interpreter."""
