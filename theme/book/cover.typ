// The cover: three rulers, for the lesson's three ways to measure a result.

#import "../typst/base.typ": accent, theme

#let ruler(parts) = box(width: 100%, height: 9mm, {
  place(bottom, line(length: 100%, stroke: 0.8pt + accent))
  for tick in range(parts * 5 + 1) {
    let height = if calc.rem(tick, 5) == 0 { 5mm } else { 2.5mm }
    place(bottom, dx: tick * 20% / parts, rect(width: 0.8pt, height: height, fill: accent))
  }
})

#let series = if theme.language == "ko" [데이터 과학] else [Data science]
#let art = stack(spacing: 7mm, ruler(4), ruler(8), ruler(16))
