"""UCCA's file formats."""
