//! The `math` layer. Square brackets cite the clauses of the specification's `math.md`.
//!
//! Every intermediate value is an `i64`, because the product of two `i32` overflows `i32`.

use std::array;
use std::sync::LazyLock;

/// An error that the specification names.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Error {
    DivisionByZero,
    Overflow,
    OutOfRange,
}

// Division

/// [math.div-errors] `/` panics in these two cases, even in a release build. No other layer reaches
/// them, so the divisions themselves return a plain number.
pub fn checked_div(divide: fn(i64, i64) -> i64, a: i64, b: i64) -> Result<i64, Error> {
    match (a, b) {
        (_, 0) => Err(Error::DivisionByZero),
        (i64::MIN, -1) => Err(Error::Overflow),
        _ => Ok(divide(a, b)),
    }
}

/// [math.div-errors] A remainder never overflows.
pub fn checked_rem(remainder: fn(i64, i64) -> i64, a: i64, b: i64) -> Result<i64, Error> {
    match b {
        0 => Err(Error::DivisionByZero),
        _ => Ok(remainder(a, b)),
    }
}

/// [math.div-trunc] This is the only rounding that `/` has.
pub fn div_trunc(a: i64, b: i64) -> i64 {
    a / b
}

/// [math.div-floor] `div_euclid` differs from this when b is negative.
pub fn div_floor(a: i64, b: i64) -> i64 {
    a / b - i64::from(a % b != 0 && (a < 0) != (b < 0))
}

/// [math.div-ceil]
pub fn div_ceil(a: i64, b: i64) -> i64 {
    a / b + i64::from(a % b != 0 && (a < 0) == (b < 0))
}

/// [math.div-nearest] `abs` overflows on `i64::MIN`, but `unsigned_abs` does not.
pub fn div_nearest(a: i64, b: i64) -> i64 {
    let remainder = (a % b).unsigned_abs();
    if remainder < b.unsigned_abs() - remainder {
        a / b
    } else {
        a / b + a.signum() * b.signum()
    }
}

/// [math.remainder] `i64::MIN % -1` panics, but `wrapping_rem` returns 0.
pub fn rem_trunc(a: i64, b: i64) -> i64 {
    a.wrapping_rem(b)
}

/// [math.remainder] `rem_euclid` differs from this when b is negative.
pub fn rem_floor(a: i64, b: i64) -> i64 {
    let remainder = rem_trunc(a, b);
    if remainder != 0 && (remainder < 0) != (b < 0) {
        remainder + b
    } else {
        remainder
    }
}

/// [math.shift] `>>` rounds down on a signed type, so `-1 >> 1` is -1 while `-1 / 2` is 0.
pub fn shift_floor(a: i64, bits: u32) -> i64 {
    a >> bits
}

/// [math.shift]
pub fn shift_ceil(a: i64, bits: u32) -> i64 {
    div_ceil(a, 1 << bits)
}

/// [math.shift]
pub fn shift_trunc(a: i64, bits: u32) -> i64 {
    div_trunc(a, 1 << bits)
}

/// [math.shift] A tie rounds away from zero.
pub fn shift_nearest(a: i64, bits: u32) -> i64 {
    div_nearest(a, 1 << bits)
}

/// [math.shift-round] A tie rounds up. Adding a half before the shift could overflow.
pub fn shift_round(a: i64, bits: u32) -> i64 {
    match bits {
        0 => a,
        _ => (a >> bits) + ((a >> (bits - 1)) & 1),
    }
}

/// [math.portion]
pub fn portion(total: i64, index: i64, parts: i64) -> i64 {
    div_trunc(total * (index + 1), parts) - div_trunc(total * index, parts)
}

// Square roots and fixed-point numbers

/// [math.isqrt] `i64::isqrt` is exact. `f64::sqrt` is not, above 2^52.
pub fn isqrt(a: i64) -> Result<i64, Error> {
    a.checked_isqrt().ok_or(Error::OutOfRange)
}

/// [math.scale]
pub fn scale(value: i64, factor: i64) -> i64 {
    shift_round(value * factor, 20)
}

/// [math.scale] This multiplies, because `<<` loses high bits with no overflow check.
pub fn ratio(numerator: i64, denominator: i64) -> i64 {
    div_nearest(numerator * (1 << 20), denominator)
}

// Angles

const QUARTER_TURN: i64 = 1 << 30;
const HALF_TURN: i64 = 1 << 31;

/// [math.angle] `as u32` keeps the low 32 bits, which is the wrap that the clause asks for.
pub fn turned(angle: u32, turn: i64) -> u32 {
    angle.wrapping_add(turn as u32)
}

/// [math.angle]
pub fn turn_between(from: u32, to: u32) -> i64 {
    i64::from(to.wrapping_sub(from) as i32)
}

/// [math.sine-table] A table made with `f64::sin` has other values.
pub static SINE: LazyLock<[i64; 1025]> = LazyLock::new(|| {
    array::from_fn(|i| {
        let x = shift_round(i as i64 * 1_727_108_826_179, 20);
        let x2 = shift_round(x * x, 30);
        let mut sum = 1 << 30;
        for k in [16, 14, 12, 10, 8, 6, 4, 2] {
            sum = (1 << 30) - div_nearest(shift_round(x2 * sum, 30), k * (k + 1));
        }
        shift_round(x * sum, 30).min(1 << 30)
    })
});

/// [math.atan-table]
pub static ATAN: LazyLock<[i64; 257]> = LazyLock::new(|| {
    array::from_fn(|i| {
        let i = i as i64;
        let h = i * i + 65536;
        let mut term = div_nearest(174_992_710_548 * i * 256, h);
        let mut sum = 0;
        let mut k = 2;
        while term != 0 {
            sum += term;
            term = div_trunc(term * k * i * i, (k + 1) * h);
            k += 2;
        }
        shift_round(sum, 8)
    })
});

/// [math.sin] The last entry of a table has no next entry, so a fraction of 0 returns early.
fn interpolate(table: &[i64], position: i64, bits: u32) -> i64 {
    let i = shift_floor(position, bits) as usize;
    let fraction = rem_floor(position, 1 << bits);
    if fraction == 0 {
        return table[i];
    }
    table[i] + shift_round((table[i + 1] - table[i]) * fraction, bits)
}

/// [math.sin]
pub fn sin(angle: u32) -> i64 {
    let angle = i64::from(angle);
    let h = rem_floor(angle, HALF_TURN);
    let value = shift_round(interpolate(&*SINE, h.min(HALF_TURN - h), 20), 10);
    if angle < HALF_TURN {
        value
    } else {
        -value
    }
}

/// [math.cos]
pub fn cos(angle: u32) -> i64 {
    sin(turned(angle, QUARTER_TURN))
}

/// [math.atan2] Widen before `abs`, which overflows on `i32::MIN`.
pub fn atan2(y: i32, x: i32) -> u32 {
    if x == 0 && y == 0 {
        return 0;
    }
    let (width, height) = (i64::from(x).abs(), i64::from(y).abs());
    let slope = div_trunc(width.min(height) * (1 << 30), width.max(height));
    let mut turn = interpolate(&*ATAN, slope, 22);
    if height > width {
        turn = QUARTER_TURN - turn;
    }
    if x < 0 {
        turn = HALF_TURN - turn;
    }
    turned(0, if y < 0 { -turn } else { turn })
}

// Vectors

/// A vector or a direction. Each component is within ±(2^31 - 1).
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Vector {
    pub x: i64,
    pub y: i64,
}

impl Vector {
    pub fn new(x: i64, y: i64) -> Self {
        Self { x, y }
    }

    pub fn perp(self) -> Self {
        Self::new(-self.y, self.x)
    }

    /// [math.products]
    pub fn dot(self, other: Self) -> i64 {
        self.x * other.x + self.y * other.y
    }

    /// [math.products]
    pub fn cross(self, other: Self) -> i64 {
        self.x * other.y - self.y * other.x
    }

    /// [math.length] The result may not fit an `i32`.
    pub fn length(self) -> i64 {
        self.dot(self).isqrt()
    }

    /// [math.normalise]
    pub fn normalise(mut self) -> Self {
        if self.x == 0 && self.y == 0 {
            return self;
        }
        while self.x.abs().max(self.y.abs()) < 1 << 29 {
            self = Self::new(2 * self.x, 2 * self.y);
        }
        let length = self.length();
        Self::new(ratio(self.x, length), ratio(self.y, length))
    }

    /// [math.project]
    pub fn project(self, direction: Self) -> i64 {
        shift_round(self.dot(direction), 20)
    }

    /// [math.project] `self` is the direction.
    pub fn along(self, distance: i64) -> Self {
        Self::new(scale(distance, self.x), scale(distance, self.y))
    }

    /// [math.rotate]
    pub fn rotate(self, rotation: Self) -> Self {
        Self::new(
            shift_round(self.x * rotation.x - self.y * rotation.y, 20),
            shift_round(self.x * rotation.y + self.y * rotation.x, 20),
        )
    }

    /// [math.rotate]
    pub fn unrotate(self, rotation: Self) -> Self {
        Self::new(self.project(rotation), self.project(rotation.perp()))
    }
}

// The hash and the random generator. Their arithmetic wraps, so a plain `+` or `*` would panic.

/// [math.hash]
pub fn xxhash32(bytes: &[u8], seed: u32) -> u32 {
    const P1: u32 = 2_654_435_761;
    const P2: u32 = 2_246_822_519;
    const P3: u32 = 3_266_489_917;
    const P4: u32 = 668_265_263;
    const P5: u32 = 374_761_393;

    fn mix(h: u32, value: u32, before: u32, bits: u32, after: u32) -> u32 {
        let sum = h.wrapping_add(value.wrapping_mul(before));
        sum.rotate_left(bits).wrapping_mul(after)
    }

    let mut rest = bytes;
    let mut h = seed.wrapping_add(P5);
    if rest.len() >= 16 {
        let mut lanes = [P1.wrapping_add(P2), P2, 0, P1.wrapping_neg()];
        lanes = lanes.map(|lane| lane.wrapping_add(seed));
        while let Some((stripe, later)) = rest.split_first_chunk::<16>() {
            for (i, lane) in lanes.iter_mut().enumerate() {
                let word = u32::from_le_bytes(array::from_fn(|byte| stripe[4 * i + byte]));
                *lane = mix(*lane, word, P2, 13, P1);
            }
            rest = later;
        }
        h = 0;
        for (lane, bits) in lanes.into_iter().zip([1, 7, 12, 18]) {
            h = h.wrapping_add(lane.rotate_left(bits));
        }
    }
    h = h.wrapping_add(bytes.len() as u32);
    while let Some((word, later)) = rest.split_first_chunk() {
        h = mix(h, u32::from_le_bytes(*word), P3, 17, P4);
        rest = later;
    }
    for &byte in rest {
        h = mix(h, u32::from(byte), P5, 11, P1);
    }
    h = (h ^ (h >> 15)).wrapping_mul(P2);
    h = (h ^ (h >> 13)).wrapping_mul(P3);
    h ^ (h >> 16)
}

/// The random generator. It is not `Copy`, so a draw cannot advance an accidental copy.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Random(pub [u32; 4]);

impl Random {
    /// [math.random-seed]
    pub fn from_seed(seed: u64) -> Self {
        let [s0, s1, s2, s3] = [0, 1, 2, 3].map(|i| xxhash32(&seed.to_le_bytes(), i));
        Self([s0 | 1, s1, s2, s3])
    }

    /// [math.random-next]
    pub fn draw(&mut self) -> u32 {
        let [s0, s1, s2, s3] = self.0;
        self.0 = [
            s0 ^ s1 ^ s3,
            s0 ^ s1 ^ s2,
            s0 ^ s2 ^ (s1 << 9),
            (s1 ^ s3).rotate_left(11),
        ];
        s1.wrapping_mul(5).rotate_left(7).wrapping_mul(9)
    }

    /// [math.random-between] `count` can be 2^32, which no 32-bit type holds.
    pub fn between(&mut self, low: i32, high: i32) -> i32 {
        let count = i64::from(high) - i64::from(low) + 1;
        loop {
            let draw = i64::from(self.draw());
            if draw >= rem_floor(1 << 32, count) {
                return (i64::from(low) + rem_floor(draw, count)) as i32;
            }
        }
    }
}
