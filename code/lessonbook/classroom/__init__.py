"""Students' hand-in files in, one workbook out."""
