//! Constants, of any of Rust's integer types.

/// The largest magnitude of a value: of a variable, or of a term in a constraint.
///
/// A model checks this once, as each constraint is posted. In return a propagator can add or
/// subtract up to nine values in an `i64`, and any number of them in an `i128`.
pub const MAX_VALUE: i64 = 1_000_000_000_000_000_000;

/// An integer type of up to 64 bits. Any of them can be a constant, with no cast.
pub trait Integer: Copy + 'static {
    /// The same number.
    fn widened(self) -> i128;

    /// The nearest `i64`, which compares with every value as the number itself does.
    #[inline]
    fn saturated(self) -> i64 {
        self.widened().clamp(i64::MIN.into(), i64::MAX.into()) as i64
    }
}

macro_rules! integers {
    ($($Type:ty),*) => {$(
        impl Integer for $Type {
            #[inline]
            fn widened(self) -> i128 {
                self as i128
            }
        }
    )*};
}

integers!(i8, i16, i32, i64, isize, u8, u16, u32, u64, usize);

/// The greatest common divisor of two numbers, up to its sign if either is negative.
pub(crate) fn gcd<T: Copy + Default + PartialEq + std::ops::Rem<Output = T>>(a: T, b: T) -> T {
    if b == T::default() { a } else { gcd(b, a % b) }
}
