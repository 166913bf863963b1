//! The built-in rules. To add one, write its file and name it here.

use super::Kind;

/// Declares each file, exports its constructors, and lists its kinds.
macro_rules! kinds {
    ($($file:ident: $($kind:ident),+;)*) => {
        $(pub(crate) mod $file;)*

        pub(super) mod constructors {
            $(pub use super::$file::*;)*
        }

        pub(crate) const ALL: &[&Kind] = &[$($(&$file::$kind),+),*];
    };
}

kinds! {
    allowed: ALLOWED;
    arrow: ARROW;
    between: BETWEEN;
    cage: CAGE;
    classes: ENTROPIC, MODULAR;
    clone: CLONE;
    diagonal: DIAGONAL_DOWN, DIAGONAL_UP, DIAGONALS;
    disjoint_groups: DISJOINT_GROUPS;
    double_arrow: DOUBLE_ARROW;
    extreme: MINIMUM, MAXIMUM;
    greater: GREATER;
    kropki: WHITE_DOT, BLACK_DOT, STRICT_KROPKI, STRICT_WHITE_DOTS, STRICT_BLACK_DOTS;
    little_killer: LITTLE_KILLER;
    nabner: NABNER;
    neighbours: ANTI_KNIGHT, ANTI_KING, NON_CONSECUTIVE;
    palindrome: PALINDROME;
    parity: ODD, EVEN;
    quad: QUAD;
    region: REGION, EXTRA_REGION;
    region_sum: REGION_SUM;
    renban: RENBAN;
    sandwich: SANDWICH;
    skyscraper: SKYSCRAPER;
    thermo: THERMO, SLOW_THERMO;
    whisper: WHISPER;
    windoku: WINDOKU;
    x_sum: X_SUM;
    xv: X, V, STRICT_XV;
    zipper: ZIPPER;
}
