"""The generated parts of what students read: points, links, due times and directions."""
