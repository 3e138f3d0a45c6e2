"""From a checked ledger to the site, the PDFs, the handouts and the review files, and publishing them."""
