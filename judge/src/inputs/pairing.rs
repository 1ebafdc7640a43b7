//! Tells from their names which files are inputs, and which are their answers.

use crate::text::pattern;
use regex_lite::{Captures, Regex};
use serde::{Deserialize, Serialize};
use std::collections::{BTreeMap, HashSet};
use std::path::{Path, PathBuf};
use std::sync::LazyLock;

const ANSWER_EXTENSIONS: [&str; 6] = ["ans", "ANS", "Ans", "out", "OUT", "Out"];
/// The endings of backups, programs and documents. Any other file may be a part of a case.
static NO_CASE: LazyLock<Regex> = LazyLock::new(|| {
    pattern(
        r"(?ix) (~ | \# | :Zone\.Identifier | \. (
            bak | backup | old | orig | rej | save | swp | tmp | disabled
            | c | cc | cpp | cxx | h | hpp | cs | go | hs | java | js | kt | pas | py | rb | rs | sh
            | class | exe | o | pyc | md | pdf | html | tex | png | jpe?g | gif | svg
            | 7z | bz2 | gz | rar | tar | tgz | xz | zip | zst | from | toml | xml | ya?ml
        )) $",
    )
});
/// A name that ends in a known extension, in a number such as `.1a`, or in no extension at all.
static DATA: LazyLock<Regex> = LazyLock::new(|| {
    pattern(
        r"(?i)(\.(in|inp|input|dat|txt|ans|answer|out|output|expected|a|ok|sol|\d\w*)|^[^.~]*)$",
    )
});
/// A word that says what a file is, in a lower-case path.
static ROLE: LazyLock<Regex> = LazyLock::new(|| pattern("input|output|answer|[a-z]+"));

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Pair {
    pub input: PathBuf,
    pub answer: Option<PathBuf>,
}

#[derive(Default)]
pub struct Pairing {
    pub pairs: Vec<Pair>,
    pub ambiguous: Vec<PathBuf>,
    pub left_out: Vec<PathBuf>,
}

pub fn has_input_extension(path: &Path) -> bool {
    path.extension().is_some_and(|it| it.eq_ignore_ascii_case("in"))
}

/// The usual form: `NAME.in`, with `NAME.ans` or `NAME.out`.
pub fn by_extension(files: &[PathBuf]) -> Pairing {
    let listed: HashSet<&PathBuf> = files.iter().collect();
    let mut pairs = Vec::new();
    let mut used = HashSet::new();
    for input in files.iter().filter(|file| has_input_extension(file)) {
        let spellings = ANSWER_EXTENSIONS.map(|extension| input.with_extension(extension));
        let answer = spellings.into_iter().find(|answer| listed.contains(answer));
        used.extend(answer.iter().chain([input]).cloned());
        pairs.push(Pair { input: input.clone(), answer });
    }
    let left_out = files.iter().filter(|file| !used.contains(*file)).cloned().collect();
    Pairing { pairs, left_out, ambiguous: Vec::new() }
}

/// That form, and then the others in which judges publish their cases.
pub fn by_any_form(folder: &Path, files: &[PathBuf]) -> Pairing {
    let Pairing { mut pairs, left_out: mut rest, .. } = by_extension(files);
    rest.extend(pairs.extract_if(.., |pair| pair.answer.is_none()).map(|pair| pair.input));
    let mut pairing = Pairing { pairs, ..Pairing::default() };

    let mut groups: BTreeMap<String, Group> = BTreeMap::new();
    pairing.left_out.extend(rest.extract_if(.., |file| !may_be_data(file)));
    for file in rest {
        let Name { key, role } = Name::of(file.strip_prefix(folder).unwrap_or(&file));
        let group = groups.entry(key).or_default();
        match role {
            Some(Role::Input) => group.inputs.push(file),
            Some(Role::Answer) => group.answers.push(file),
            None => group.others.push(file),
        }
    }
    groups.into_values().for_each(|group| group.settle(&mut pairing));
    pairing.left_out.sort();
    pairing
}

/// Whether two folders are named as `out` and `in` are.
pub fn holds_answers_of(answers: &Path, inputs: &Path) -> bool {
    let names =
        [inputs, answers].map(|folder| Path::new(folder.file_name().unwrap_or_default()).join("a"));
    by_any_form(Path::new(""), &names).pairs
        == [Pair { input: names[0].clone(), answer: Some(names[1].clone()) }]
}

#[derive(Clone, Copy)]
enum Role {
    Input,
    Answer,
}

struct Name {
    /// The same for an input and its answer.
    key: String,
    role: Option<Role>,
}

impl Name {
    fn of(path: &Path) -> Self {
        // Polygon's form: `01` and `01.a`.
        let is_marked_answer = path.extension().is_some_and(|it| it.eq_ignore_ascii_case("a"));
        let path = if is_marked_answer { &path.with_extension("") } else { path };
        let name = path.file_name().unwrap_or_default().to_string_lossy().to_lowercase();
        let mut role = name.bytes().all(|byte| byte.is_ascii_digit()).then_some(Role::Input);

        // The last word with a role decides, so `in/1.out` is an answer.
        let lower_case = separate_words(&path.to_string_lossy());
        let key = ROLE.replace_all(&lower_case, |word: &Captures| {
            match &word[0] {
                "in" | "input" => role = Some(Role::Input),
                "out" | "output" | "ans" | "answer" | "expected" => role = Some(Role::Answer),
                "i" if name.starts_with("i.") => role = Some(Role::Input),
                "o" if name.starts_with("o.") => role = Some(Role::Answer),
                other => return other.to_string(),
            }
            "*".into()
        });
        Self {
            // Notepad adds `.txt` to a name, and not always to both of a pair.
            key: key.trim_end_matches(".txt").replace(' ', ""),
            role: if is_marked_answer { Some(Role::Answer) } else { role },
        }
    }
}

/// In lower case, with `sampleinput` and `sampleIn` as two words each.
fn separate_words(text: &str) -> String {
    let mut separated = text.to_string();
    for word in ["In", "Out"] {
        separated = separated.replace(word, &format!(" {word}"));
    }
    separated.to_lowercase().replace("input", " input").replace("output", " output")
}

/// It is false of `read_input.py`, and of an editor's `1.in~`.
pub fn may_be_data(path: &Path) -> bool {
    !NO_CASE.is_match(&path.to_string_lossy())
}

fn is_surely_data(path: &Path) -> bool {
    DATA.is_match(&path.file_name().unwrap_or_default().to_string_lossy())
}

/// The files whose names have one key.
#[derive(Default)]
struct Group {
    inputs: Vec<PathBuf>,
    answers: Vec<PathBuf>,
    others: Vec<PathBuf>,
}

impl Group {
    fn settle(mut self, pairing: &mut Pairing) {
        // `sample` beside `sample.a` is an input, though its name does not say so.
        if self.inputs.is_empty() && !self.answers.is_empty() {
            self.inputs.append(&mut self.others);
        }
        pairing.left_out.append(&mut self.others);
        match (self.inputs.len(), self.answers.len()) {
            (0, _) => pairing.left_out.append(&mut self.answers),
            (_, 0) => {
                // With no answer beside it, `input.log` is no reason for an error.
                pairing.left_out.extend(self.inputs.extract_if(.., |it| !is_surely_data(it)));
                let lone = self.inputs.into_iter().map(|input| Pair { input, answer: None });
                pairing.pairs.extend(lone);
            }
            (1, 1) => {
                pairing
                    .pairs
                    .push(Pair { input: self.inputs.remove(0), answer: self.answers.pop() });
            }
            _ => pairing.ambiguous.extend(self.inputs.into_iter().chain(self.answers)),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn paired(names: &str) -> Pairing {
        let files = Vec::from_iter(names.split(' ').map(|name| Path::new("my input").join(name)));
        by_any_form(Path::new("my input"), &files)
    }

    #[test]
    fn each_published_form_is_paired() {
        for (input, answer) in [
            ("1.IN", "1.OUT"),
            ("plug-out.in", "plug-out.ans"),
            ("in/a.txt", "out/a.txt"),
            ("in/1", "out/1"),
            ("in/1.in", "out/1.out"),
            ("in3.txt", "out3.txt"),
            ("input/input00.txt", "output/output00.txt"),
            ("inputs/1.txt", "outputs/1.txt"),
            ("set/ts1_input.txt", "set/ts1_output.txt"),
            ("SampleInput.txt", "SampleOutput.txt"),
            ("a.in.txt", "a.ans.txt"),
            ("a.in", "a.out.txt"),
            ("input1.txt", "expected1.txt"),
            ("dec.in.1", "dec.out.1"),
            ("dec.in.1a", "dec.out.1a"),
            ("a.input", "a.expected"),
            ("I.1", "O.1"),
            ("01", "01.a"),
            ("sample", "sample.a"),
            ("input.large", "output.large"),
            ("test.in.big", "test.out.big"),
            ("in.data", "out.data"),
        ] {
            let pairing = paired(&format!("{answer} read_input.py {input}"));
            let path = |name| Path::new("my input").join(name);
            assert_eq!(pairing.pairs, [Pair { input: path(input), answer: Some(path(answer)) }]);
            assert_eq!(pairing.left_out, [path("read_input.py")]);
        }
    }

    #[test]
    fn what_an_editor_or_windows_leaves_beside_a_case_is_no_case() {
        for ending in
            ["~", ".bak", ".orig", ".old", ".swp", ".~1~", ":Zone.Identifier", ".py", ".png"]
        {
            for (input, answer) in [("a.in", "a.ans"), ("in/1", "out/1"), ("in1.txt", "out1.txt")] {
                let pairing = paired(&format!("{input} {answer} {input}{ending} {answer}{ending}"));
                assert_eq!(
                    (pairing.pairs.len(), pairing.left_out.len()),
                    (1, 2),
                    "{input}{ending}"
                );
            }
        }
    }

    #[test]
    fn a_lone_file_of_an_unknown_kind_is_left_out_but_may_be_named() {
        let Pairing { pairs, left_out, .. } = paired("input.log output.large");
        assert!(pairs.is_empty() && left_out.iter().filter(|it| may_be_data(it)).count() == 2);
    }

    #[test]
    fn two_answers_for_one_input_are_not_guessed_between() {
        let pairing = paired("input1.txt output1.txt answer1.txt input2.txt");
        assert_eq!(pairing.ambiguous.len(), 3);
        assert_eq!(pairing.pairs, [Pair { input: "my input/input2.txt".into(), answer: None }]);
    }
}
