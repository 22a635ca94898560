"""Turn what students handed in into submissions."""
