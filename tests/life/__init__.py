"""The whole life of a few documents, played from a seed: no word of the writer's may be lost.

A life fails if a character of the writer's is lost or reordered, a lock is missing, repairs do not
settle, or a history goes to the wrong file. It accepts that:

- a marker is never the writer's, and a lock saved with an altered id is a new lock;
- characters that make a lock whole again, or that a replace-all puts inside it, may go;
- white space beside a lock may change, and a quote's ``>`` or a hard break's backslash may go with
  a struck sentence;
- edits that cancel between two reports are not seen, and under whole-text sync or in a closed
  file, any shortest edit that explains the change is right;
- a struck sentence that is pasted back in its place may be removed again;
- Save As of a blank page need not carry its history.
"""
