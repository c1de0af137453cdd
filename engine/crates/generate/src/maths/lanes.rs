//! Sixteen cells at a time. Kernels written with these read like their WGSL twins, and the
//! compiler turns each operation into one or two vector instructions.

use std::ops::{Add, AddAssign, BitAnd, BitOr, BitXor, Mul, Neg, Not, Shl, Shr, Sub};

pub const LANES: usize = 16;

#[derive(Clone, Copy, Debug)]
pub struct Floats(pub [f32; LANES]);

/// Arithmetic wraps, as in WGSL. A comparison gives all ones where it holds, and zero elsewhere.
#[derive(Clone, Copy, Debug)]
pub struct Ints(pub [i32; LANES]);

/// `array::from_fn`, written out. As loops, the thousands in a kernel take minutes to compile.
macro_rules! each {
    ($type:ident, |$lane:ident| $value:expr) => {
        each!($type, $lane, $value, 0 1 2 3 4 5 6 7 8 9 10 11 12 13 14 15)
    };
    ($type:ident, $lane:ident, $value:expr, $($index:literal)*) => {
        $type([$({
            #[allow(non_upper_case_globals)]
            const $lane: usize = $index;
            $value
        }),*])
    };
}
pub(crate) use each;

macro_rules! operator {
    ($type:ident, $scalar:ty, $trait:ident, $method:ident, $apply:path) => {
        impl<T: Into<$type>> $trait<T> for $type {
            type Output = $type;
            #[inline(always)]
            fn $method(self, other: T) -> $type {
                let other = other.into();
                each!($type, |lane| $apply(self.0[lane], other.0[lane]))
            }
        }
        impl $trait<$type> for $scalar {
            type Output = $type;
            #[inline(always)]
            fn $method(self, other: $type) -> $type {
                $type::from(self).$method(other)
            }
        }
    };
}

operator!(Floats, f32, Add, add, Add::add);
operator!(Floats, f32, Sub, sub, Sub::sub);
operator!(Floats, f32, Mul, mul, Mul::mul);
operator!(Ints, i32, Add, add, i32::wrapping_add);
operator!(Ints, i32, Sub, sub, i32::wrapping_sub);
operator!(Ints, i32, Mul, mul, i32::wrapping_mul);
operator!(Ints, i32, BitAnd, bitand, BitAnd::bitand);
operator!(Ints, i32, BitOr, bitor, BitOr::bitor);
operator!(Ints, i32, BitXor, bitxor, BitXor::bitxor);

macro_rules! ordered {
    ($type:ident, $scalar:ty) => {
        impl From<$scalar> for $type {
            #[inline(always)]
            fn from(value: $scalar) -> Self {
                Self([value; LANES])
            }
        }

        impl<T: Into<$type>> AddAssign<T> for $type {
            #[inline(always)]
            fn add_assign(&mut self, other: T) {
                *self = *self + other;
            }
        }

        impl $type {
            #[inline(always)]
            pub fn min(self, other: impl Into<Self>) -> Self {
                let (a, b) = (self.0, other.into().0);
                each!($type, |lane| if a[lane] < b[lane] { a[lane] } else { b[lane] })
            }

            #[inline(always)]
            pub fn max(self, other: impl Into<Self>) -> Self {
                let (a, b) = (self.0, other.into().0);
                each!($type, |lane| if a[lane] > b[lane] { a[lane] } else { b[lane] })
            }

            #[inline(always)]
            pub fn clamp(self, low: impl Into<Self>, high: impl Into<Self>) -> Self {
                self.max(low).min(high)
            }

            #[inline(always)]
            pub fn below(self, other: impl Into<Self>) -> Ints {
                let other = other.into();
                each!(Ints, |lane| -i32::from(self.0[lane] < other.0[lane]))
            }

            /// `other` where `mask` holds, and `self` elsewhere.
            #[inline(always)]
            pub fn unless(self, mask: Ints, other: impl Into<Self>) -> Self {
                let (a, b) = (self.0, other.into().0);
                each!($type, |lane| if mask.0[lane] < 0 { b[lane] } else { a[lane] })
            }
        }
    };
}

ordered!(Floats, f32);
ordered!(Ints, i32);

impl Floats {
    #[inline(always)]
    pub fn abs(self) -> Self {
        each!(Floats, |lane| self.0[lane].abs())
    }

    #[inline(always)]
    pub fn bits(self) -> Ints {
        each!(Ints, |lane| self.0[lane].to_bits() as i32)
    }
}

impl Neg for Floats {
    type Output = Self;
    #[inline(always)]
    fn neg(self) -> Self {
        each!(Floats, |lane| -self.0[lane])
    }
}

impl Ints {
    /// The values as floats. They must lie within 2^24, past which WGSL may round either way.
    #[inline(always)]
    pub fn float(self) -> Floats {
        each!(Floats, |lane| self.0[lane] as f32)
    }

    /// The floats that have these bits.
    #[inline(always)]
    pub fn as_float_bits(self) -> Floats {
        each!(Floats, |lane| f32::from_bits(self.0[lane] as u32))
    }

    #[inline(always)]
    pub fn equals(self, other: impl Into<Self>) -> Self {
        let other = other.into();
        each!(Ints, |lane| -i32::from(self.0[lane] == other.0[lane]))
    }

    /// Whether a mask holds in any lane.
    #[inline(always)]
    pub fn any(self) -> bool {
        let mut either = 0;
        for lane in self.0 {
            either |= lane;
        }
        either < 0
    }
}

impl Not for Ints {
    type Output = Self;
    #[inline(always)]
    fn not(self) -> Self {
        self ^ -1
    }
}

impl Shl<u32> for Ints {
    type Output = Self;
    #[inline(always)]
    fn shl(self, bits: u32) -> Self {
        each!(Ints, |lane| self.0[lane] << bits)
    }
}

/// Keeps the sign.
impl Shr<u32> for Ints {
    type Output = Self;
    #[inline(always)]
    fn shr(self, bits: u32) -> Self {
        each!(Ints, |lane| self.0[lane] >> bits)
    }
}
