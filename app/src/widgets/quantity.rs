//! Lengths and places, written for reading.

/// A height or a short length in metres, with decimals only while they matter.
pub fn metres(metres: f64) -> String {
    let decimals = if metres.abs() < 99.95 { 1 } else { 0 };
    format!("{} m", tidy(metres, decimals))
}

/// A distance, in kilometres once it is long.
pub fn distance(distance_m: f64) -> String {
    match distance_m {
        9995.0.. => format!("{} km", tidy(distance_m / 1000.0, 1)),
        999.5.. => format!("{} km", tidy(distance_m / 1000.0, 2)),
        10.0.. => metres(distance_m),
        _ => format!("{} m", tidy(distance_m, 2)),
    }
}

/// A longitude and latitude, as an atlas gives them.
pub fn place_on_earth([longitude, latitude]: [f64; 2]) -> String {
    let longitude = (longitude + 180.0).rem_euclid(360.0) - 180.0;
    let (north, east) =
        (if latitude < 0.0 { 'S' } else { 'N' }, if longitude < 0.0 { 'W' } else { 'E' });
    format!("{:.4}° {north}, {:.4}° {east}", latitude.abs(), longitude.abs())
}

/// A number rounded to some decimals, without those that are zero.
pub fn tidy(value: f64, decimals: i32) -> f64 {
    let power = 10f64.powi(decimals);
    (value * power).round() / power + 0.0
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn lengths_keep_about_three_figures() {
        let written = [0.25, 12.34, 999.4, 999.6, 2500.0, 35_880.0].map(distance);
        assert_eq!(written, ["0.25 m", "12.3 m", "999 m", "1 km", "2.5 km", "35.9 km"]);
        assert_eq!([-0.01, 2295.4].map(metres), ["0 m", "2295 m"]);
        assert_eq!(place_on_earth([241.75, -34.5]), "34.5000° S, 118.2500° W");
    }
}
