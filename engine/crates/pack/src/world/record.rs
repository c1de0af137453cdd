//! Tables as little-endian bytes, field after field, so that every number keeps its bits.

use glam::{DVec2, DVec3, Vec3};

/// No length, speed or area of any world is larger. It keeps sums and squares finite.
const LARGEST: f64 = 1e18;

/// On an error, what is wrong with the entry.
pub type Taken<T> = Result<T, &'static str>;

pub trait Record: Sized {
    fn put(&self, out: &mut Vec<u8>);

    /// Reads one from the front of `bytes`.
    fn take(bytes: &mut &[u8]) -> Taken<Self>;
}

macro_rules! numbers {
    ($($number:ty),+) => {$(
        impl Record for $number {
            fn put(&self, out: &mut Vec<u8>) {
                // Adding zero turns -0 into 0.
                out.extend((*self + Self::default()).to_le_bytes());
            }

            fn take(bytes: &mut &[u8]) -> Taken<Self> {
                let (own, rest) = bytes.split_first_chunk().ok_or("is truncated")?;
                *bytes = rest;
                let number = Self::from_le_bytes(*own);
                let is_sound = f64::from(number).abs() <= LARGEST;
                is_sound.then_some(number).ok_or("holds a number that is not finite, or far too large")
            }
        }
    )+};
}

numbers!(u8, u16, u32, f32, f64);

impl Record for usize {
    fn put(&self, out: &mut Vec<u8>) {
        u32::try_from(*self).unwrap_or(u32::MAX).put(out);
    }

    fn take(bytes: &mut &[u8]) -> Taken<Self> {
        Ok(u32::take(bytes)? as usize)
    }
}

impl Record for bool {
    fn put(&self, out: &mut Vec<u8>) {
        out.push(u8::from(*self));
    }

    fn take(bytes: &mut &[u8]) -> Taken<Self> {
        choose(&[false, true], bytes)
    }
}

impl<T: Record> Record for Option<T> {
    fn put(&self, out: &mut Vec<u8>) {
        self.is_some().put(out);
        self.iter().for_each(|value| value.put(out));
    }

    fn take(bytes: &mut &[u8]) -> Taken<Self> {
        bool::take(bytes)?.then(|| T::take(bytes)).transpose()
    }
}

impl<T: Record> Record for Vec<T> {
    fn put(&self, out: &mut Vec<u8>) {
        self.len().put(out);
        self.iter().for_each(|item| item.put(out));
    }

    /// It grows with what is read, whatever its length claims.
    fn take(bytes: &mut &[u8]) -> Taken<Self> {
        (0..usize::take(bytes)?).map(|_| T::take(bytes)).collect()
    }
}

impl<T: Record + Default, const N: usize> Record for [T; N] {
    fn put(&self, out: &mut Vec<u8>) {
        self.iter().for_each(|item| item.put(out));
    }

    fn take(bytes: &mut &[u8]) -> Taken<Self> {
        let mut items: Self = std::array::from_fn(|_| T::default());
        for item in &mut items {
            *item = T::take(bytes)?;
        }
        Ok(items)
    }
}

impl Record for String {
    fn put(&self, out: &mut Vec<u8>) {
        self.len().put(out);
        out.extend(self.as_bytes());
    }

    fn take(bytes: &mut &[u8]) -> Taken<Self> {
        Self::from_utf8(Vec::take(bytes)?).map_err(|_| "holds a name that is not UTF-8")
    }
}

macro_rules! vectors {
    ($($vector:ty: $array:ty),+) => {$(
        impl Record for $vector {
            fn put(&self, out: &mut Vec<u8>) {
                self.to_array().put(out);
            }

            fn take(bytes: &mut &[u8]) -> Taken<Self> {
                <$array>::take(bytes).map(Self::from)
            }
        }
    )+};
}

vectors!(DVec2: [f64; 2], DVec3: [f64; 3], Vec3: [f32; 3]);

/// Reads one byte, as an index into `choices`.
pub fn choose<T: Copy>(choices: &[T], bytes: &mut &[u8]) -> Taken<T> {
    choices.get(usize::from(u8::take(bytes)?)).copied().ok_or(UNKNOWN_CHOICE)
}

pub const UNKNOWN_CHOICE: &str = "holds a choice that is unknown";

/// Stores a struct's fields in the order given. One that cannot be written out as a literal here
/// is read into a blank one.
macro_rules! record {
    ($name:ident { $($field:ident),+ }) => {
        impl $crate::world::record::Record for $name {
            fn put(&self, out: &mut Vec<u8>) {
                $($crate::world::record::Record::put(&self.$field, out);)+
            }

            fn take(bytes: &mut &[u8]) -> $crate::world::record::Taken<Self> {
                Ok(Self { $($field: $crate::world::record::Record::take(bytes)?),+ })
            }
        }
    };
    ($name:ident = $blank:expr => $($field:ident),+) => {
        impl $crate::world::record::Record for $name {
            fn put(&self, out: &mut Vec<u8>) {
                $($crate::world::record::Record::put(&self.$field, out);)+
            }

            fn take(bytes: &mut &[u8]) -> $crate::world::record::Taken<Self> {
                let mut record = $blank;
                $(record.$field = $crate::world::record::Record::take(bytes)?;)+
                Ok(record)
            }
        }
    };
}

/// Declares a struct that is stored as its fields, in order.
macro_rules! table {
    ($name:ident { $($field:ident: $kind:ty),+ $(,)? }) => {
        pub struct $name {
            $($field: $kind),+
        }

        $crate::world::record::record!($name { $($field),+ });
    };
}

/// Stores one of an enum's variants as its place in the list given, which may only grow.
macro_rules! choice {
    ($name:ident => $($variant:ident),+) => {
        impl $crate::world::record::Record for $name {
            fn put(&self, out: &mut Vec<u8>) {
                let place = [$(Self::$variant),+].iter().position(|known| known == self);
                out.push(place.map_or(u8::MAX, |place| place as u8));
            }

            fn take(bytes: &mut &[u8]) -> $crate::world::record::Taken<Self> {
                $crate::world::record::choose(&[$(Self::$variant),+], bytes)
            }
        }
    };
}

pub(super) use {choice, record, table};
