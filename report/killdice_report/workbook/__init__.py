"""results.xlsx. Only this part of the package needs XlsxWriter."""
