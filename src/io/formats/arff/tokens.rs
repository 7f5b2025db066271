//! Splitting a line of an ARFF file into values.

use std::borrow::Cow;

pub struct Token<'a> {
    pub text: Cow<'a, str>,
    pub is_quoted: bool,
}

impl Token<'_> {
    /// KEEL writes `<null>`.
    pub fn is_missing(&self) -> bool {
        !self.is_quoted && matches!(&*self.text, "" | "?" | "<null>")
    }
}

/// Returns the token at the start of `text`, and the rest. An unquoted token ends at a character that satisfies
/// `is_delimiter`, or at a comment. Returns `None` if a quote is not closed.
pub fn take_token(text: &str, is_delimiter: impl Fn(char) -> bool) -> Option<(Token<'_>, &str)> {
    let text = text.trim_start();
    let Some(quote) = text.chars().next().filter(|character| matches!(character, '\'' | '"')) else {
        let mut previous = ' ';
        let is_end = |character: char| {
            let follows_whitespace = std::mem::replace(&mut previous, character).is_whitespace();
            is_delimiter(character) || (character == '%' && follows_whitespace)
        };
        let (token, rest) = text.split_at(text.find(is_end).unwrap_or(text.len()));
        return Some((Token { text: token.trim_end().into(), is_quoted: false }, rest));
    };
    let mut unescaped = String::new();
    let mut characters = text[1..].chars();
    loop {
        unescaped.push(match characters.next()? {
            '\\' => match characters.next()? {
                'n' => '\n',
                'r' => '\r',
                't' => '\t',
                escaped => escaped,
            },
            character if character == quote => break,
            character => character,
        });
    }
    Some((Token { text: unescaped.into(), is_quoted: true }, characters.as_str()))
}

/// Splits `text` at commas, up to a comment or the closing brace of a list. If `splits_at_whitespace`, whitespace is a
/// delimiter too, and there are no empty tokens. An instance weight is not a token. Returns the tokens and whether
/// there is a weight, or `None` if a quote is not closed.
pub fn split_tokens(text: &str, splits_at_whitespace: bool, max_count: usize) -> Option<(Vec<Token<'_>>, bool)> {
    let is_delimiter =
        |character: char| matches!(character, ',' | '{' | '}') || (splits_at_whitespace && character.is_whitespace());
    let mut tokens = Vec::new();
    let mut rest = text;
    while tokens.len() < max_count {
        let (token, tail) = take_token(rest, is_delimiter)?;
        rest = tail.trim_start();
        if token.is_quoted || !token.text.is_empty() || !(splits_at_whitespace || rest.starts_with('{')) {
            tokens.push(token);
        }
        if rest.is_empty() || rest.starts_with(['%', '{', '}']) {
            break;
        }
        rest = rest.strip_prefix(',').unwrap_or(rest);
    }
    Some((tokens, rest.trim_start_matches(['}', ',', ' ', '\t']).starts_with('{')))
}
