$numbering.typ()$
// Quarto's definitions call this one, so it must come before them.
#import "/theme/typst/$if(lessonbook.edition)$sheet$else$book$endif$.typ": subfloat-numbering
$definitions.typ()$

#import "/theme/typst/book.typ": *
#import "/theme/typst/blocks.typ": *
#import "/theme/typst/marks.typ": value, formula-values, claim, failed
#import "/theme/typst/sheet.typ": worksheet, sheet-heading, sheet-page, teacher-part

$for(header-includes)$
$header-includes$
$endfor$

$if(lessonbook.edition)$
#show: worksheet.with(title: [$title$], for-teacher: "$lessonbook.edition$" == "teacher")
$else$
#show: book.with(title: [$title$], subtitle: [$subtitle$], author: [$for(by-author)$$it.name.literal$$sep$, $endfor$])
$endif$

$body$
