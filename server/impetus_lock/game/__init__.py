"""The rules of the product. Events and the time go in; effects come out."""
