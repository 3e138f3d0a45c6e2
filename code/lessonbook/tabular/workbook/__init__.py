"""What has to be known of a workbook besides its values: how far its sheets reach, and how numbers are shown."""
