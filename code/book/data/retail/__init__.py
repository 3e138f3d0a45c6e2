"""UCI's Online Retail and Online Retail II, to monthly counts of invoices, products and pairs."""
