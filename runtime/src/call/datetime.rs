//! The types of jiff and chrono as `DateTimeImmutable`. They convert by calling ext/date, which PHP always has.

use crate::convert::{FromPhp, IntoPhp, Scope};
use crate::engine::Php;
use crate::error::{Error, Result};
use crate::literal;
use crate::value::{Array, ClassRef, Object, Type, Value};

const IMMUTABLE: ClassRef = ClassRef::named("DateTimeImmutable");
const INTERFACE: ClassRef = ClassRef::named("DateTimeInterface");
const ZONE: ClassRef = ClassRef::named("DateTimeZone");

/// What a `DateTimeInterface` knows.
struct Moment {
    /// Since 1970, rounded down.
    seconds: i64,
    microseconds: u32,
    /// In seconds east of UTC.
    offset: i32,
    /// The zone's name in the tz database, unless it is only an offset or an abbreviation.
    zone: Option<String>,
}

impl Moment {
    fn read(value: &Value<'_>) -> Result<Self> {
        let expected = Type::class(&INTERFACE);
        if !expected.admits(value) {
            return Err(Error::wrong_type(&expected, value));
        }
        // A subclass may override any method, so it is a plain copy that is asked.
        let copy: Object = IMMUTABLE.load(value.php())?.send(literal!("createFromInterface"), (value,))?;
        let text: String = copy.send(literal!("format"), (literal!("U u Z e"),))?;
        let mut parts = text.split(' ');
        let mut part = || parts.next().unwrap_or_default();
        let (seconds, microseconds, offset, zone) =
            (part().parse()?, part().parse()?, part().parse()?, part());
        // `CET` may be a zone or an abbreviation. Only a zone of the database has a location.
        let is_named = is_plainly_named(zone)
            || zone.starts_with(char::is_alphabetic) && {
                let zone: Object = copy.send(literal!("getTimezone"), ())?;
                zone.send::<Value>(literal!("getLocation"), ())?.as_array().is_some()
            };
        let zone = is_named.then(|| zone.to_owned());
        Ok(Self { seconds, microseconds, offset, zone })
    }

    fn write(self, php: Php<'_>) -> Result<Value<'_>> {
        let text = format!("{} {:06}", self.seconds, self.microseconds);
        let instant: Object =
            IMMUTABLE.load(php)?.send(literal!("createFromFormat"), (literal!("U u"), text))?;
        let zone = self.zone.map_or_else(|| fixed_zone(php, self.offset), |name| named_zone(php, &name))?;
        instant.send(literal!("setTimezone"), (zone,))
    }
}

/// Whether this is the name of a zone, and cannot be an abbreviation too.
fn is_plainly_named(zone: &str) -> bool {
    zone.contains('/') || zone == "UTC"
}

fn named_zone<'r>(php: Php<'r>, name: &str) -> Result<Object<'r>> {
    /// The `timezone_type` of a zone of the database.
    const NAMED: i64 = 3;

    if is_plainly_named(name) {
        return ZONE.load(php)?.create((name,));
    }
    // The constructor would take `CET` for the abbreviation, which has no summer time.
    let mut state = Array::new(php);
    state.insert("date", "1970-01-01 00:00:00")?;
    state.insert("timezone_type", NAMED)?;
    state.insert("timezone", name)?;
    let date: Object = IMMUTABLE.load(php)?.send(literal!("__set_state"), (state,))?;
    date.send(literal!("getTimezone"), ())
}

fn fixed_zone(php: Php<'_>, offset: i32) -> Result<Object<'_>> {
    let (sign, size) = (if offset < 0 { '-' } else { '+' }, offset.unsigned_abs());
    let seconds = if size % 60 == 0 { String::new() } else { format!(":{:02}", size % 60) };
    ZONE.load(php)?.create((format!("{sign}{:02}:{:02}{seconds}", size / 3600, size / 60 % 60),))
}

macro_rules! moments {
    ($($ty:ty: $from:expr, $into:expr;)*) => {$(
        impl<'a, 'r> FromPhp<'a, 'r> for $ty {
            const TYPE: Type = Type::class(&INTERFACE);

            fn from_php(value: &'a Value<'r>, _: &'a Scope<'r>) -> Result<Self> {
                $from(Moment::read(value)?).ok_or_else(|| Error::wrong_value("must be within the supported range of dates"))
            }
        }

        impl<'r> IntoPhp<'r> for $ty {
            const TYPE: Type = Type::class(&IMMUTABLE);

            fn into_php(self, php: Php<'r>) -> Result<Value<'r>> {
                Moment::write($into(self), php)
            }
        }
    )*};
}

#[cfg(feature = "jiff")]
mod with_jiff {
    use jiff::tz::{Offset, TimeZone};
    use jiff::{Timestamp, ZonedDateTime};

    use super::*;

    moments! {
        Timestamp: |moment| timestamp(&moment), |timestamp: Timestamp| moment(timestamp.to_zoned_datetime(TimeZone::UTC));
        ZonedDateTime: zoned, moment;
    }

    fn timestamp(moment: &Moment) -> Option<Timestamp> {
        Timestamp::new(moment.seconds, moment.microseconds as i32 * 1000).ok()
    }

    /// If jiff does not know the zone, its offset at that moment stands in for it.
    fn zoned(moment: Moment) -> Option<ZonedDateTime> {
        let fixed = TimeZone::fixed(Offset::from_seconds(moment.offset).ok()?);
        let named = moment.zone.as_deref().and_then(|name| TimeZone::get(name).ok());
        Some(timestamp(&moment)?.to_zoned_datetime(named.unwrap_or(fixed)))
    }

    fn moment(zoned: ZonedDateTime) -> Moment {
        let microseconds = zoned.timestamp().as_nanosecond().div_euclid(1000);
        Moment {
            seconds: microseconds.div_euclid(1_000_000) as i64,
            microseconds: microseconds.rem_euclid(1_000_000) as u32,
            offset: zoned.offset().seconds(),
            zone: zoned.time_zone().iana_name().map(str::to_owned),
        }
    }
}

#[cfg(feature = "chrono")]
mod with_chrono {
    use chrono::{DateTime, FixedOffset, Utc};

    use super::*;

    moments! {
        DateTime<Utc>: |moment| utc(&moment),
            |time: DateTime<Utc>| Moment { zone: Some("UTC".into()), ..moment(time.fixed_offset()) };
        DateTime<FixedOffset>: fixed, moment;
    }

    fn utc(moment: &Moment) -> Option<DateTime<Utc>> {
        DateTime::from_timestamp(moment.seconds, moment.microseconds * 1000)
    }

    fn fixed(moment: Moment) -> Option<DateTime<FixedOffset>> {
        Some(utc(&moment)?.with_timezone(&FixedOffset::east_opt(moment.offset)?))
    }

    /// PHP has no leap seconds, so one becomes the last moment before it.
    fn moment(time: DateTime<FixedOffset>) -> Moment {
        let microseconds = time.timestamp_subsec_micros().min(999_999);
        Moment {
            seconds: time.timestamp(),
            microseconds,
            offset: time.offset().local_minus_utc(),
            zone: None,
        }
    }
}
