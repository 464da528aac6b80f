use howdah::prelude::*;

#[php_const]
const SIG_DEPTH: u16 = 512;
const SEPARATOR: &str = "$\"\n";

#[php_function]
fn sig_nullable(#[php(default = 3)] count: i64, #[php(default = Some("x"))] text: Option<&str>) -> String {
    format!("{count} {text:?}")
}

#[php_function]
fn sig_required(#[php(required)] limit: Option<i64>) -> Option<i64> {
    limit
}

#[php_function]
#[allow(clippy::too_many_arguments)]
fn sig_defaults<'r>(
    php: Php<'r>,
    #[php(default = SIG_DEPTH)] depth: u16,
    #[php(default = SEPARATOR)] separator: &str,
    #[php(default = i64::MIN)] least: i64,
    #[php(default = [1, -5_000_000_000])] numbers: &Array<'r>,
    #[php(default = &["a", "b"])] words: &Array<'r>,
    #[php(default = b"\xff\0")] bytes: &[u8],
    #[php(default = 1 << 4)] ratio: f64,
) -> Result<Array<'r>> {
    let mut all = Array::new(php);
    all.push(depth)?;
    all.push(separator)?;
    all.push(least)?;
    all.push(numbers)?;
    all.push(words)?;
    all.push(bytes)?;
    all.push(ratio)?;
    Ok(all)
}

#[php_class(name = "Sig\\Rounder")]
struct Rounder;

#[php_impl]
impl Rounder {
    const HALF_UP: i64 = 1;

    fn round(#[php(default = Self::HALF_UP)] mode: i64, #[php(default = 0)] places: i64) -> [i64; 2] {
        [mode, places]
    }
}

#[php_enum(name = "Sig\\Order")]
#[derive(Clone, Copy, Debug)]
enum Order {
    Ascending,
    Descending,
}

#[php_function]
fn sig_sort(
    #[php(default = Order::Descending)] order: Order,
    #[php(default = vec![2, 1])] numbers: Vec<u32>,
    #[php(default = None)] limit: Option<u8>,
) -> String {
    format!("{order:?} {numbers:?} {limit:?}")
}
