"""The `entities` kind: attributes that models add to the named entities of documents."""
