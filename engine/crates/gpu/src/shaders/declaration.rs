//! The parameters that a shader declares in comments: `// @param foam: f32 = 0.5 [0, 1]`.

use landloom_base::param::{Kind, Param, Value};

/// A parameter, and its line counted from 0.
#[derive(Debug)]
pub struct Declaration {
    pub param: Param,
    pub line: usize,
}

/// What is wrong with a declaration, at a line and a byte counted from 0.
#[derive(Debug)]
pub struct Misdeclared {
    pub line: usize,
    pub byte: usize,
    pub message: &'static str,
}

/// The rest of the line from where it goes wrong, and how.
type Parsed<'a, T> = Result<T, (&'a str, &'static str)>;

/// Every declaration in a file. The comment just above one, or after it, is its tooltip.
pub fn find_all(text: &str) -> Vec<Result<Declaration, Misdeclared>> {
    let mut found = Vec::new();
    let mut above = Vec::new();
    for (line, whole) in text.lines().map(str::trim_end).enumerate() {
        let Some(comment) = whole.trim_start().strip_prefix("//").map(str::trim_start) else {
            above.clear();
            continue;
        };
        match comment.strip_prefix("@param").filter(|rest| !rest.starts_with(char::is_alphanumeric))
        {
            Some(rest) => found.push(match parse(rest, &std::mem::take(&mut above).join(" ")) {
                Ok(param) => Ok(Declaration { param, line }),
                Err((rest, message)) => {
                    Err(Misdeclared { line, byte: whole.len() - rest.trim_start().len(), message })
                }
            }),
            None if comment.is_empty() => above.clear(),
            None => above.push(comment),
        }
    }
    found
}

fn parse<'a>(text: &'a str, above: &str) -> Parsed<'a, Param> {
    const FORM: &str = "expected a name, a type and a value, as in `foam: f32 = 0.5 [0, 1]`";
    let (name, typed) = text.split_once(':').ok_or((text, FORM))?;
    let (kind, valued) = typed.split_once('=').ok_or((typed, FORM))?;
    let name = name.trim();
    let is_word = name.chars().all(|c| c.is_ascii_alphanumeric() || c == '_');
    if !is_word || !name.starts_with(|c: char| c.is_ascii_alphabetic()) {
        return Err((text, "a parameter's name is letters, digits and underscores"));
    }
    let path = format!("shader.{name}");
    let (mut param, after) = match kind.trim() {
        "f32" => number(path, valued)?,
        "color" | "colour" | "vec3f" | "vec3<f32>" => colour(path, valued)?,
        "bool" | "toggle" => match word(valued) {
            (on @ ("true" | "false"), after) => (Param::new(path, "", &(on == "true")), after),
            _ => return Err((valued, "expected true or false")),
        },
        _ => return Err((typed, "a parameter's type is f32, color or bool")),
    };
    let after = after.trim_start_matches([' ', '\t', '/', ';']);
    param.doc = [after, above].into_iter().find(|doc| !doc.is_empty()).unwrap_or(name).to_owned();
    Ok(param)
}

fn number(path: String, text: &str) -> Parsed<'_, (Param, &str)> {
    let (value, rest) = word(text);
    let default = finite(value).ok_or((text, "expected a number"))?;
    let mut param = Param::new(path, "", &(default as f32));
    let Some(listed) = rest.trim_start().strip_prefix('[') else {
        param.slider = Some((2.0 * default).min(0.0)..=(2.0 * default).max(1.0));
        return Ok((param, rest));
    };
    let range = numbers(listed, ']').filter(|([low, high], _)| low < high);
    let ([low, high], after) = range.ok_or((rest, "expected a rising range, as in `[0, 1]`"))?;
    if !(low..=high).contains(&default) {
        return Err((text, "the value lies outside its range"));
    }
    param.range = Some(low..=high);
    Ok((param, after))
}

fn colour(path: String, text: &str) -> Parsed<'_, (Param, &str)> {
    let (hex, after_hex) = word(text);
    let digits = hex.strip_prefix('#').filter(|digits| digits.len() == 6);
    let srgb = digits.and_then(|digits| u32::from_str_radix(digits, 16).ok()).map(u32::to_be_bytes);
    let listed = text.trim_start().trim_start_matches("vec3f").strip_prefix('(');
    let (linear, after) = (srgb.map(|[_, r, g, b]| ([r, g, b].map(linear_from_srgb), after_hex)))
        .or_else(|| numbers(listed?, ')'))
        .filter(|(linear, _)| linear.iter().all(|share| (0.0..=1.0).contains(share)))
        .ok_or((
            text,
            "expected sRGB as in `#3f96a8`, or linear as in `(0.1, 0.3, 0.4)`, up to 1",
        ))?;
    let mut param = Param::new(path, "", &linear.map(|share| share as f32));
    (param.color, param.range) = (true, Some(0.0..=1.0));
    Ok((param, after))
}

/// Rounded, so that every platform's `powf` gives the same default.
fn linear_from_srgb(byte: u8) -> f64 {
    let share = f64::from(byte) / 255.0;
    let linear = if share <= 0.04045 { share / 12.92 } else { ((share + 0.055) / 1.055).powf(2.4) };
    (linear * 1e4).round() / 1e4
}

fn word(text: &str) -> (&str, &str) {
    let text = text.trim_start();
    text.split_at(text.find([' ', '\t', '[', ';', '/']).unwrap_or(text.len()))
}

fn finite(text: &str) -> Option<f64> {
    text.trim().parse().ok().filter(|&number: &f64| (number as f32).is_finite())
}

/// Exactly `N` numbers up to `close`, and what follows that.
fn numbers<const N: usize>(text: &str, close: char) -> Option<([f64; N], &str)> {
    let (list, after) = text.split_once(close)?;
    let numbers: Vec<_> = list.split(',').map(finite).collect::<Option<_>>()?;
    Some((numbers.try_into().ok()?, after))
}

/// A parameter's value as a shader's `param_slot` gives it.
pub fn slot_of(value: &Value) -> [f32; 4] {
    let mut slot = [0.0; 4];
    for (lane, item) in slot.iter_mut().zip(value.items()) {
        *lane = item.as_f64().unwrap_or(f64::from(*item == Value::Toggle(true))) as f32;
    }
    slot
}

impl Declaration {
    /// The variable, holding `value`. A constant would turn a division by a slider's zero into a
    /// compile error.
    pub fn variable(&self, value: &Value) -> String {
        let [x, y, z, _] = slot_of(value);
        let value = match self.param.kind {
            Kind::Toggle => (x != 0.0).to_string(),
            Kind::Number => format!("{x:?}f"),
            _ => format!("vec3f({x:?}, {y:?}, {z:?})"),
        };
        format!("var<private> {} = {value};", self.param.name())
    }

    /// The statement that sets the variable from a slot.
    pub fn assignment(&self, slot: usize) -> String {
        let part = match self.param.kind {
            Kind::Toggle => "x != 0.0",
            Kind::Number => "x",
            _ => "xyz",
        };
        format!("{} = param_slot({slot}u).{part};", self.param.name())
    }
}
