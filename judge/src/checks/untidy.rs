//! The ways in which people save and type an input.

pub struct Form {
    pub name: &'static str,
    pub text: String,
}

pub fn forms(text: &str) -> [Form; 9] {
    let spaced =
        |letter: char| if letter.is_ascii_digit() { letter.into() } else { format!("{letter} ") };
    let form = |name: &'static str, text: String| Form { name, text };
    [
        form("CRLF", text.replace('\n', "\r\n")),
        form("lone CR", text.replace('\n', "\r")),
        form("a byte-order mark and Ctrl-Z", format!("\u{feff}{text}\x1a")),
        form("no final newline", text.trim_end().into()),
        form(
            "blank lines and tabs",
            format!("\n{}", text.replace(' ', " \t ").replace('\n', " \n\n\t")),
        ),
        form("one line", text.replace('\n', " ")),
        form("lower case", text.to_lowercase()),
        form("spaced letters", text.chars().map(spaced).collect()),
        form("spaced letters on one line", text.replace('\n', " ").chars().map(spaced).collect()),
    ]
}
