"""What a message is about, in English and the other languages that these programs speak."""

import re

from zxbas2py.ir.outline import Outline
from zxbas2py.naming.words import LINKING, Words, first_clause, is_word, plain, readable, vocabulary
from zxbas2py.syntax import tree

# These patterns are for text that has been through `plain`.
GAME_OVER = re.compile(
    r"game ?over|you (lose|lost|die|died|are dead|re dead)\b|youre dead|fin del? (juego|partida)"
    r"|se acabo|has (perdido|muerto)|\bperdu\b|^termine$|etes mort|verloren"
)
WIN = re.compile(
    r"you (have |ve )?(win|won)\b|youve won|has ganado|avez gagne|gewonnen|lo conseguiste"
)
AGAIN = re.compile(
    r"play again|another (game|go|try)|otra (vez|partida)|jugar de nuevo|volver a jugar|replay"
    r"|rejouer|autre partie|nochmal|spela igen"
)
ANY_KEY = re.compile(
    r"\b(any|a) key|(una|cualquier) tecla|une touche|eine taste|to continue|pour continuer"
    r"|^(press|pulsa|pulse)( (enter|newline|space|key|tecla))?$|^enter$"
)
INSTRUCTIONS = re.compile(
    r"\b(instruc\w+|keys|key|press|pulsa|teclas|touches|controls|commands|object|aim|objetivo"
    r"|rules|you must|you have to|you will|debes|tienes que|to move|how to|left|izquierda)\b"
)
DIRECTIONS = re.compile(r"\b(left|right|up|down|izquierda|derecha|arriba|abajo|gauche|droite)\b")
CREDITS = re.compile(r"\b((written|game|program) by|presents|welcome to|bienvenido|19[89]\d)\b")
_GAME_WORDS = re.compile(
    r"\b(score|lives|player|game|puntos|vidas|jugador|juego|joueur|you win|your move|guess"
    r"|record|vies|level|nivel|fuel|win|lose|dead|play)\b"
)
# This is for text as it is printed. The groups are the key and its entry.
MENU_ENTRY = re.compile(r"\s*[(<\[]?(\w(?=[)>\]]| *[-.=:])|\d(?= ))\W+([A-Za-z]{2}.*?)(?:  .*)?")

SCORES = vocabulary("score points puntos puntuacion punkte")
LIVES = vocabulary("lives liv vidas vid vies leben")
# Nouns that say what a variable holds, whatever its own letters are.
NOUNS = (SCORES | LIVES) | vocabulary(
    "record hiscore level time fuel energy money cash gold speed height altitude distance ammo"
    " bonus strength food shots moves turn round name bet stake guess move command skill"
    " difficulty choice option row column angle nivel tiempo energia dinero nombre opcion"
    " velocidad disparos niveau temps vitesse nom"
)
_REQUEST = vocabulary(
    "please enter input type give me key in what whats is are your the a an now choose select"
    " introduce introduzca escribe dame dime teclea elige cual es tu el la un una entrez votre"
)
# With one of these, a phrase is a sentence and not the name of a thing.
SENTENCE = (LINKING | _REQUEST) | vocabulary(
    "i it he we they you youve youre this there how which who where when why no yes ok got had"
    " can want press pulsa tapez hit took scored again correct wrong sure ready another max min"
    " hay tienes quieres eres son vous est"
)
_YES_OR_NO = re.compile(r"(?i)\b[ysjo] ?/ ?n\b")
_WISH = re.compile(r"^(do you( want| wish| need)?|would you like|quieres|deseas?|voulez vous) ")
_HOW_MANY = re.compile(r"(?:how many|how much|cuant[oa]s|combien de) (\w+)")


def is_game(outline: Outline) -> bool:
    """True given two of three signs: words such as SCORE, chance, and a test for a collision."""
    texts = " ".join(text.value for text in outline.every(tree.Text))
    words = set(_GAME_WORDS.findall(plain(readable(texts, outline.dialect))))
    return len(words) + outline.uses("RND") + outline.uses("ATTR", "SCREEN$") >= 2


def topic(prompt: str) -> Words:
    """What a prompt asks for: `name` from "Please enter your name"."""
    clause = " ".join(first_clause(_YES_OR_NO.sub("?", prompt)))
    words = _WISH.sub("", clause).split()
    if words[:1] != ["what"] or words[1:2] in (["is"], ["are"]):
        while words[1:] and words[0] in _REQUEST:
            words.pop(0)
    return tuple(word for word in words if not word.isdigit())


def is_yes_or_no(prompt: str) -> bool:
    return bool(_YES_OR_NO.search(prompt) or _WISH.match(plain(prompt)))


def noun(words: Words) -> str:
    """The words as a name, if they name a thing: one or two, with no verb or pronoun."""
    if counted := _HOW_MANY.match(" ".join(words)):
        words = (counted[1],)
    is_plain = all(is_word(word) and word.isalpha() and word not in SENTENCE for word in words)
    return "_".join(words) if is_plain and len(words) <= 2 and len("".join(words)) > 2 else ""
