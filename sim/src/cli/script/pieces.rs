//! Cuts a script into words, brackets and line ends as it arrives.

use std::io;

/// A word is kept to this many characters, so that no input can fill the memory.
pub const MAX_WORD_CHARS: usize = 24;

#[derive(Debug, PartialEq)]
pub enum Piece {
    Word(String),
    Open(char),
    Close(char),
    Comma,
    LineEnd,
}

pub struct Pieces<I> {
    characters: I,
    in_comment: bool,
    /// What ended the last word.
    following: Option<Piece>,
}

impl<I> Pieces<I> {
    pub fn new(characters: I) -> Self {
        Self { characters, in_comment: false, following: None }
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
            if !word.is_empty() {
                break;
            }
        }
        Ok(if word.is_empty() { self.following.take() } else { Some(Piece::Word(word)) })
    }
}
