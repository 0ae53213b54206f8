//! Cuts a script into words, brackets and line ends as it arrives.

use std::io;

/// A word is kept to this many characters, so that no input can fill the memory.
pub const MAX_WORD_CHARS: usize = 24;

#[derive(Debug, PartialEq)]
pub enum Piece {
    Word(String),
    /// The first word of a comment, with its `#`.
    Comment(String),
    Open(char),
    Close(char),
    Comma,
    LineEnd,
}

pub struct Pieces<I> {
    characters: I,
    in_comment: bool,
    /// The first word of a comment, while it is being read.
    comment: Option<String>,
    /// What ended the last word.
    following: Option<Piece>,
}

impl<I> Pieces<I> {
    pub fn new(characters: I) -> Self {
        Self { characters, in_comment: false, comment: None, following: None }
    }

    /// Whether the word that was just read ends at this piece, with no space between them.
    pub fn is_before(&self, piece: &Piece) -> bool {
        self.following.as_ref() == Some(piece)
    }
}

impl<I: Iterator<Item = io::Result<char>>> Pieces<I> {
    /// `None` at the end of the text.
    pub fn read(&mut self) -> io::Result<Option<Piece>> {
        let (mut word, mut length) = (String::new(), 0);
        while self.following.is_none()
            && let Some(character) = self.characters.next().transpose()?
        {
            let line_end = matches!(character, '\n' | '\r');
            if character == '#' && !self.in_comment {
                self.comment = Some(String::new());
            }
            self.in_comment = character == '#' || (self.in_comment && !line_end);
            self.following = match character {
                _ if line_end => Some(Piece::LineEnd),
                _ if self.in_comment => None,
                // After Esc, a bracket is part of an arrow key.
                '(' | '[' | '{' if !word.ends_with('\x1b') => Some(Piece::Open(character)),
                ')' | ']' | '}' => Some(Piece::Close(character)),
                ',' | ';' => Some(Piece::Comma),
                _ if character.is_whitespace() || "\"'“”‘’\u{feff}".contains(character) => {
                    None
                }
                _ => {
                    length += 1;
                    if length <= MAX_WORD_CHARS + 1 {
                        word.push(if length > MAX_WORD_CHARS { '…' } else { character });
                    }
                    continue;
                }
            };
            let ends_word = character.is_whitespace() || ",;\"".contains(character);
            match &mut self.comment {
                Some(start) if !ends_word && start.len() < MAX_WORD_CHARS => start.push(character),
                Some(_) => break,
                None => {}
            }
            if !word.is_empty() {
                break;
            }
        }
        if !word.is_empty() {
            return Ok(Some(Piece::Word(word)));
        }
        Ok(self.comment.take().map(Piece::Comment).or_else(|| self.following.take()))
    }
}
