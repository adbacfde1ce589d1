//! A starter adapter, which passes the `math` layer. Copy this folder, and add the next layer.
//!
//!     cargo build --release
//!     actionnet certify --layer math -- target/release/my-port
//!
//! This file only converts JSON to calls, as the specification's `adapter.md` describes.

mod math;

use std::env::consts::{ARCH, OS};
use std::io::{self, Write};
use std::str::FromStr;

use math::{Random, Vector};
use serde_json::{json, Value};

const SPEC: i64 = 1;

/// The name of an error, as it appears in an answer.
struct Refusal(&'static str);

const UNSUPPORTED: Refusal = Refusal("unsupported");
const BAD_REQUEST: Refusal = Refusal("bad_request");

impl From<math::Error> for Refusal {
    fn from(error: math::Error) -> Self {
        Self(match error {
            math::Error::DivisionByZero => "division_by_zero",
            math::Error::Overflow => "overflow",
            math::Error::OutOfRange => "out_of_range",
        })
    }
}

/// A request's arguments. In the `math` layer every integer is a decimal string, because many JSON
/// libraries round a number above 2^53. Later layers use JSON numbers: read those with `as_i64`.
struct Args<'a>(&'a Value);

impl Args<'_> {
    fn text(&self, index: usize) -> Result<&str, Refusal> {
        self.0[index].as_str().ok_or(BAD_REQUEST)
    }

    /// Parses the type that the caller needs. A cast with `as` would wrap silently.
    fn int<T: FromStr>(&self, index: usize) -> Result<T, Refusal> {
        self.text(index)?.parse().or(Err(BAD_REQUEST))
    }

    fn vector(&self, first: usize) -> Result<Vector, Refusal> {
        Ok(Vector::new(self.int(first)?, self.int(first + 1)?))
    }

    fn random(&self) -> Result<Random, Refusal> {
        let words = [self.int(0)?, self.int(1)?, self.int(2)?, self.int(3)?];
        Ok(Random(words))
    }

    fn bytes(&self, index: usize) -> Result<Vec<u8>, Refusal> {
        let hex = self.text(index)?;
        let byte_at = |at| u8::from_str_radix(hex.get(at..at + 2)?, 16).ok();
        let bytes: Option<_> = (0..hex.len()).step_by(2).map(byte_at).collect();
        bytes.ok_or(BAD_REQUEST)
    }
}

fn int(value: impl Into<i64>) -> Value {
    value.into().to_string().into()
}

fn vector(value: Vector) -> Value {
    json!([int(value.x), int(value.y)])
}

/// A value that was drawn, followed by the generator's new state.
fn drawn(value: Value, random: &Random) -> Value {
    [value].into_iter().chain(random.0.map(int)).collect()
}

fn perform_math(name: &str, args: &Args) -> Result<Value, Refusal> {
    let divide = |how| Ok::<_, Refusal>(math::checked_div(how, args.int(0)?, args.int(1)?)?);
    let remainder = |how| Ok::<_, Refusal>(math::checked_rem(how, args.int(0)?, args.int(1)?)?);
    let entry = |table: &[i64]| table.get(args.int::<usize>(0)?).copied().ok_or(BAD_REQUEST);
    Ok(match name {
        "div_trunc" => int(divide(math::div_trunc)?),
        "div_floor" => int(divide(math::div_floor)?),
        "div_ceil" => int(divide(math::div_ceil)?),
        "div_nearest" => int(divide(math::div_nearest)?),
        "rem_trunc" => int(remainder(math::rem_trunc)?),
        "rem_floor" => int(remainder(math::rem_floor)?),
        "shift_floor" => int(math::shift_floor(args.int(0)?, args.int(1)?)),
        "shift_ceil" => int(math::shift_ceil(args.int(0)?, args.int(1)?)),
        "shift_trunc" => int(math::shift_trunc(args.int(0)?, args.int(1)?)),
        "shift_nearest" => int(math::shift_nearest(args.int(0)?, args.int(1)?)),
        "shift_round" => int(math::shift_round(args.int(0)?, args.int(1)?)),
        "portion" => int(math::portion(args.int(0)?, args.int(1)?, args.int(2)?)),
        "isqrt" => int(math::isqrt(args.int(0)?)?),
        "scale" => int(math::scale(args.int(0)?, args.int(1)?)),
        "ratio" => int(math::ratio(args.int(0)?, args.int(1)?)),
        "turned" => int(math::turned(args.int(0)?, args.int(1)?)),
        "turn_between" => int(math::turn_between(args.int(0)?, args.int(1)?)),
        "sine_table" => int(entry(&*math::SINE)?),
        "atan_table" => int(entry(&*math::ATAN)?),
        "sin" => int(math::sin(args.int(0)?)),
        "cos" => int(math::cos(args.int(0)?)),
        "atan2" => int(math::atan2(args.int(0)?, args.int(1)?)),
        "dot" => int(args.vector(0)?.dot(args.vector(2)?)),
        "cross" => int(args.vector(0)?.cross(args.vector(2)?)),
        "length" => int(args.vector(0)?.length()),
        "normalise" => vector(args.vector(0)?.normalise()),
        "project" => int(args.vector(0)?.project(args.vector(2)?)),
        "along" => vector(args.vector(0)?.along(args.int(2)?)),
        "rotate" => vector(args.vector(0)?.rotate(args.vector(2)?)),
        "unrotate" => vector(args.vector(0)?.unrotate(args.vector(2)?)),
        "xxhash32" => int(math::xxhash32(&args.bytes(0)?, args.int(1)?)),
        "random_seed" => json!(Random::from_seed(args.int(0)?).0.map(int)),
        "random_next" => {
            let mut random = args.random()?;
            drawn(int(random.draw()), &random)
        }
        "random_between" => {
            let mut random = args.random()?;
            drawn(int(random.between(args.int(4)?, args.int(5)?)), &random)
        }
        _ => return Err(UNSUPPORTED),
    })
}

fn perform(request: &Value) -> Result<Value, Refusal> {
    let op = request["op"].as_str().ok_or(BAD_REQUEST)?;
    if op == "hello" && request["spec"] == SPEC {
        return Ok(json!({
            "name": env!("CARGO_PKG_NAME"),
            "version": env!("CARGO_PKG_VERSION"),
            "platform": format!("{OS} {ARCH}, Rust"),
            "layers": ["math"],
        }));
    }
    match op.split_once('.') {
        Some(("math", name)) => perform_math(name, &Args(&request["args"])),
        _ => Err(UNSUPPORTED),
    }
}

fn main() -> io::Result<()> {
    let mut output = io::stdout().lock();
    for line in io::stdin().lines() {
        let request: Value = serde_json::from_str(&line?)?;
        let answer = match perform(&request) {
            Ok(result) => json!({"id": request["id"], "ok": result}),
            Err(Refusal(name)) => json!({"id": request["id"], "error": name}),
        };
        writeln!(output, "{answer}")?;
        // The kit waits for each answer, so none may stay in a buffer.
        output.flush()?;
    }
    Ok(())
}
