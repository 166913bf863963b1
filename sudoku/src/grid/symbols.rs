//! How digits are written. Above 9x9 there is no one convention, so a puzzle keeps its own.

use super::{Digit, Shape};

/// A way of writing digits.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Symbols {
    alphabet: Alphabet,
    lowercase: bool,
    /// What a digit is worth in a rule, beyond its place from 1.
    offset: i8,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
enum Alphabet {
    /// One character for each digit: those of base 36, starting at this one.
    Characters { first: u8 },
    /// Decimal numbers, starting at this one.
    Numbers { first: u8 },
}

const BASE: u8 = 36;

impl Symbols {
    /// `1` to `9`, then `A` to `Z`: a 16x16 ends at `G`.
    pub const DIGITS: Self = Self::of(Alphabet::Characters { first: 1 });
    /// `0` to `9`, then `A` to `Z`: a 16x16 ends at `F`.
    pub const HEX: Self = Self::of(Alphabet::Characters { first: 0 });
    /// `A` to `Z`: a 16x16 ends at `P`.
    pub const LETTERS: Self = Self::of(Alphabet::Characters { first: 10 });
    /// Numbers from 1, with spaces between.
    pub const NUMBERS: Self = Self::of(Alphabet::Numbers { first: 1 });
    /// Numbers from 0, with spaces between.
    pub const NUMBERS_FROM_ZERO: Self = Self::of(Alphabet::Numbers { first: 0 });

    const fn of(alphabet: Alphabet) -> Self {
        Self { alphabet, lowercase: false, offset: 0 }
    }

    /// The digits of a puzzle that counts from `lowest`, such as 0 to 8. Unlike other symbols, they
    /// are worth what they read in its rules. A [`Digit`] is still a place from 1.
    ///
    /// # Panics
    /// If `lowest` is more than 9.
    pub const fn counting_from(lowest: u8, shape: Shape) -> Self {
        assert!(lowest <= 9, "the lowest digit is at most 9");
        let alphabet = match lowest as usize + shape.size() {
            ..=10 => Alphabet::Characters { first: lowest },
            _ => Alphabet::Numbers { first: lowest },
        };
        Self { offset: lowest as i8 - 1, ..Self::of(alphabet) }
    }

    /// What a digit is worth in a rule, beyond its place from 1: -1 for 0 to 8, and usually 0.
    #[inline]
    pub const fn offset(self) -> i64 {
        self.offset as i64
    }

    /// What a digit is worth in a rule.
    pub fn worth(self, digit: Digit) -> i64 {
        i64::from(digit.get()) + self.offset()
    }

    /// Digits up to 9x9, and numbers above.
    #[inline]
    pub(crate) const fn usual(shape: Shape) -> Self {
        if shape.size() <= 9 { Self::DIGITS } else { Self::NUMBERS }
    }

    /// The same symbols, with small letters.
    #[must_use]
    pub const fn lowercase(self) -> Self {
        Self { lowercase: true, ..self }
    }

    /// Whether there is a symbol for every digit of the shape.
    pub const fn can_write(self, shape: Shape) -> bool {
        match self.alphabet {
            Alphabet::Characters { first } => shape.size() <= (BASE - first) as usize,
            Alphabet::Numbers { .. } => true,
        }
    }

    /// The symbol for a digit; its number, if these symbols do not reach that far.
    pub fn write(self, digit: Digit) -> String {
        match self.alphabet {
            Alphabet::Numbers { first } => (digit.get() - 1 + first).to_string(),
            Alphabet::Characters { first } => {
                match char::from_digit((digit.get() - 1 + first).into(), BASE.into()) {
                    Some(symbol) if self.lowercase => symbol.into(),
                    Some(symbol) => symbol.to_ascii_uppercase().into(),
                    None => digit.to_string(),
                }
            }
        }
    }

    /// The digit that a symbol stands for, in either case.
    pub fn read(self, symbol: &str) -> Option<Digit> {
        let (first, radix, longest) = match self.alphabet {
            Alphabet::Characters { first } => (first, BASE, 1),
            Alphabet::Numbers { first } => (first, 10, 2),
        };
        let value =
            u8::from_str_radix(symbol, radix.into()).ok().filter(|_| symbol.len() <= longest)?;
        Digit::new(value.checked_sub(first)?.checked_add(1)?)
    }

    /// [`Self::read`], for a symbol that is a decimal number.
    pub(crate) fn read_number(self, number: u8) -> Option<Digit> {
        match self.alphabet {
            Alphabet::Characters { .. } if number > 9 => None,
            Alphabet::Characters { first } | Alphabet::Numbers { first } => {
                Digit::new(number.checked_sub(first)?.checked_add(1)?)
            }
        }
    }

    /// The symbol for a digit, or `.` for an empty cell.
    pub(crate) fn write_cell(self, digit: Option<Digit>) -> String {
        digit.map_or_else(|| ".".into(), |digit| self.write(digit))
    }

    /// What must stand between two cells on a line.
    pub(crate) const fn separator(self) -> &'static str {
        match self.alphabet {
            Alphabet::Characters { .. } => "",
            Alphabet::Numbers { .. } => " ",
        }
    }
}
