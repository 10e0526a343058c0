"""What a message is about, in English and the other languages that these programs speak."""

import re

from zxbas2py.ir.outline import Outline
from zxbas2py.naming.words import readable, text_phrase, vocabulary, words_of
from zxbas2py.syntax import tree

PAGE_OF_WORDS = 30

GAME_OVER = re.compile(
    r"game ?over|you (lose|lost|die|died|are dead|re dead)\b|youre dead|fin del? (juego|partida)"
    r"|se acabo|has (perdido|muerto)|\bperdu\b|verloren"
)
WIN = re.compile(
    r"you (have |ve )?(win|won)\b|youve won|congratulations|has ganado|enhorabuena|felicidades"
    r"|avez gagne|gewonnen"
)
AGAIN = re.compile(
    r"(play|try|go) again|another (game|go|try)|otra (vez|partida)|jugar de nuevo|volver a jugar"
    r"|rejouer|autre partie|nochmal|spela igen"
)
ANY_KEY = re.compile(
    r"\b(any|a) key|(una|cualquier) tecla|une touche|eine taste|to continue"
    r"|^(press|pulsa|pulse)( (enter|newline|space|key|tecla))?$"
)
YES_OR_NO = re.compile(r"\?|\b[ysjo] ?/ ?n\b", re.IGNORECASE)
HIGH_SCORE = re.compile(r"\b(your name|nombre|initials|record|high? score)\b")
INSTRUCTIONS = re.compile(
    r"\b(keys|key|press|pulsa|teclas|touches|controls|commands|object of|aim|objetivo|rules"
    r"|you must|you have to|debes|tienes que|to move|how to|left|izquierda)\b"
)
_GAME_WORDS = re.compile(
    r"\b(score|lives|player|game|puntos|vidas|jugador|juego|joueur|you win|your move|guess"
    r"|record|vies|level|nivel|fuel|win|lose|dead|play)\b"
)
MENU_ENTRY = re.compile(r"\s*(?:[(<\[]?\w[)>\]]|\w ?[-.=:]|\d )[-. ]*[A-Za-z]{3}")
FIELD = re.compile(r"^\w[\w ]*(-{4,}|_{4,}) *$")  # a label and the space for its answer
_REQUEST = vocabulary(
    "please enter input type give me key in what whats is are your the a an now choose select"
    " introduce introduzca escribe dame dime teclea cual es tu el la un una ange entrez"
)
_QUESTION = vocabulary("how which who where when what whats")
_WISH = re.compile(r"(do you (want|wish|need)|would you like|want|quieres|desea)_")


def is_game(outline: Outline) -> bool:
    """It takes two signs: words such as SCORE, chance, or a look at the screen for a collision."""
    texts = " ".join(text.value for text in outline.every(tree.Text))
    words = set(_GAME_WORDS.findall(plain(readable(texts, outline.dialect))))
    return len(words) + outline.uses("RND") + outline.uses("ATTR", "SCREEN$") >= 2


def plain(text: str) -> str:
    return " ".join(words_of(text))


def topic(prompt: str) -> str:
    """What a prompt asks for: `name` from "Please enter your name"."""
    said = text_phrase(YES_OR_NO.sub("?", prompt), 8)
    if wish := _WISH.match(said):
        said = said[wish.end() :]
    words = said.split("_")
    if words[0] not in _QUESTION or words[1:2] in (["is"], ["are"], ["your"]):
        while words[1:] and words[0] in _REQUEST:
            words.pop(0)
    return text_phrase(" ".join(words))
