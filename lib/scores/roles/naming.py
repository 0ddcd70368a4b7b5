"""What a header's words hint at. Hints rank the readings that a table's structure allows."""

import re
from collections.abc import Sequence

from ..tables.units import TIME_WORDS, is_time
from ..vocabulary import MEAN, SD_WORDS, STATISTIC, TOTAL, split_words, word_set, words_of

_OUTRIGHT = word_set("""
    score scores reward rewards rew return returns r result results value values points accuracy acc
    f1 outcome win won wins success successes pass passed correct hit solved resolved converted
    conversion conversions purchase purchases orders signups rating stars grade fitness punkte ergebnis
    wert puntos puntuación resultado résultat punteggio результат 得分 分数 分數 成绩 成績 结果 結果 准确率
    winner 订单 转化 スコア 점수
""")
_COSTS = word_set("""
    time times duration latency runtime elapsed seconds secs sec s ms us ns millis milliseconds microseconds
    nanoseconds rt loss error errors rmse mse mae perplexity wer zeit dauer laufzeit tiempo tempo temps durée
    czas время мс сек delay lag süre tid tijd 耗时 耗時 时间 時間
""")
_MEASURES = word_set("""
    precision recall auc bleu rouge exact faithfulness relevancy relevance correctness similarity throughput
    speed speedup memory mem cost revenue spend sales tokens length clicks rate ratio fps qps ops bytes moves
    energy objective makespan regret distance comparisons swaps done terminated truncated
""")
_GAINS = word_set("""
    accuracy acc precision recall f1 auc bleu rouge reward rewards rew return returns throughput fps
    qps win wins won success successes pass passed correct hit solved converted conversion
    conversions purchase purchases orders signups revenue 准确率
""")
_SUCCESSES = word_set("""
    click clicks clicked bought purchased ordered signed signup registered subscribed retained retention
    activated completed accepted approved succeeded successful survived match ok gekauft bestanden gewonnen
""")
_ASPECTS = word_set("""
    final test eval val valid validation train training episode episodic ep game rollout total wall cpu gpu
    user sys system real response execution exec run running load inference is per op in top of clock best
    solve solving search sort build compile query fit predict processing reaction lap wait taken p
""")
_ALWAYS_COSTS = word_set("latency runtime elapsed rt rmse mse mae perplexity wer makespan regret")
_TURNS_ROUND = word_set("neg negative reduction improvement gain saved speedup score battery")
_OBJECTIVES = word_set(
    "cost objective makespan regret distance best real"
)  # as likely to be judged as a time
_PER_SECOND = re.compile(r"(?:per[ _]?|/)s(?:ec|econd)?\b", re.IGNORECASE)
_PERCENTILE = re.compile(r"p(?:[2579][05]|99[.\d]*)", re.IGNORECASE)
_STATUS_CODE = re.compile(r"\bexit\b|\b(?:status|return|response) ?code\b")
REHEARSALS = word_set("train training warmup warm-up")  # labels of rows that are not what is judged
PERFORMANCES = word_set("test testing val valid validation eval dev measure measured measurement run timed")
CONTRASTS = word_set("a b old new before after pre post baseline control ours alt neu vorher nachher")
TALLIES = word_set("steps timesteps runs number epoch round iteration generation level depth")
_HINTS = {
    "option": """
        option group variant variation arm bot agent model algorithm algo alg method policy strategy program
        machine player team version treatment condition cond design config configuration command classifier
        solver heuristic engine library framework implementation impl optimizer campaign tool approach system
        language llm gruppe modell methode variante algorithmus modelo algoritmo método metodo grupo modèle
        méthode groupe algorithme algorytm модель алгоритм 模型 方案 算法 演算法 组别 組別 机器人 機器人
        treated bucket provider 选项 選項 设计 方法 モデル
    """,
    "task": """
        task dataset data benchmark bench env environment game problem instance workload scenario map level
        test testcase case suite input trace distribution difficulty datensatz aufgabe tarea tâche caso
        instancia 任务 数据集
    """,
    "item": """
        question query prompt item example user visitor customer participant subject student person patient
        block fold qid uid userid frage pregunta teilnehmer 问题 题目 用户
    """,
    "seed": "seed seeds semilla semente graine 种子",
    "day": "day date week month datum tag fecha día dia jour дата 日期 日付",
    "repeat": """
        run runs trial rep repeat repetition replicate replication attempt try sample round fork durchlauf
        lauf versuch 次数 次數 局 轮次 輪次
    """,
    "step": """
        step steps timestep timesteps episode epoch iter iteration generation timestamp datetime row i unnamed
    """,
    "setting": """
        n k size threads workers cores batch lr depth temperature concurrency epsilon shots dim dose größe
        tamanho tamaño taille
    """,
    "metric": "metric measure statistic variable",
    "unit": "unit units einheit",
    "remark": """
        note notes comment comments remark remarks status ending termination verdict result outcome reason
        message error answer response output prediction predicted expected explanation winner completion
        stderr stdout traceback kommentar notizen bemerkung 备注 備註
    """,
}
_NAMES = word_set("name names alias label nombre nom nome 名称 名稱")
_NUMBERS = word_set("# id ids no nr num number index idx uuid 序号 序號 编号 編號")
_FILLERS = _NAMES | _NUMBERS | word_set("type random")
_NUMBERED_ITEMS = word_set("game problem instance test testcase case")  # game 7 is a run, Pong a task
_HINT_OF = {word: hint for hint, words in _HINTS.items() for word in word_set(words)}
_ID_ENDING = re.compile(r"(?<!per)[ _/.](id|uuid|seed|step|epoch|timestamp|date)$|[a-z](?-i:Id|ID)$", re.I)

OPTION_HINTS = ("option", "name")
ROW_HINTS = ("task", "item", "seed", "day", "repeat", "step", "number", "setting")  # these name no option
COUNTING_HINTS = ("repeat", "step")
ID_HINTS = ("item", "seed", "number", *COUNTING_HINTS)

VISITORS = word_set("""
    visitors visits users views pageviews impressions sessions sent recipients reach exposures
    besucher visitantes visitas visiteurs 访客 访客数 訪客
""")
TRIES = VISITORS | word_set("tries attempts played")
RATE = word_set("rate ratio share percent pct ctr cvr cr winrate quote tasa taux 转化率")
AMOUNTS = word_set("revenue spend cost sales amount price value income profit length size tokens bytes")
TAKINGS = word_set("revenue spend spent sales purchases orders donation donations umsatz")
WON_GAMES = word_set("w win wins won successes yes converted correct passed siege victorias victoires 胜 勝")
DRAWN_GAMES = word_set("d draw draws drawn tie ties remis unentschieden empates nuls 和 平")
LOST_GAMES = word_set(
    "l loss losses lost failures no incorrect wrong failed niederlagen derrotas défaites 负 負"
)
FAILURES = word_set("""
    failure failures failed fails errors crashes defects bounces losses timeouts unsubscribes churned deaths
    crashed bounced defective unsubscribed died complaints refunds cancellations dropouts rejects infections
""")
SETBACKS = FAILURES | word_set("""
    fail error crash defect bounce loss timeout unsubscribe churn death complaint refund refunded cancel
    cancellation cancelled canceled dropout dropped reject rejected rejection infection infected abandon
    abandoned abandonment exit exits spam fraud miss missed misses late adverse relapse mortality
""")
_STANDARD_ERROR = re.compile(r"\b(se|sem|stderr|standardfehler|标准误|(std?|standard) err(or)?)\b")


def hint_of(header: str, numeric: bool) -> str:
    """A key of _HINTS, "name", "number" or nothing."""
    words = split_words(header)
    telling = [word for word in words if word not in _FILLERS]
    if words and not telling:
        return "name" if set(words) & _NAMES else "number" if set(words) & _NUMBERS else ""
    hints = [_HINT_OF[word] for word in telling if word in _HINT_OF]
    if _ID_ENDING.search(header) and (not hints or hints[-1] in ("repeat", "remark")):
        return "number"
    if not numeric:
        return hints[-1] if hints else ""
    if telling and telling[-1] in _NUMBERED_ITEMS and len(hints) == len(telling) and words[0] != "n":
        return "item" if words != ["game"] else "repeat"
    return hints[-1] if hints and _tells_over_numbers(header, telling, hints) else _setting_in(words)


def _tells_over_numbers(header: str, words: list[str], hints: list[str]) -> bool:
    """Every word must tell, since "Policy iteration" and "Model 2" are options with scores below them."""
    if _ID_ENDING.search(header) or words == ["unnamed"]:
        return True
    mixed = len(hints) < len(words) or len(set(hints)) > 1
    return not mixed and not re.search(r"\d", header) and hints[-1] not in ("remark", "unit", "metric")


def _setting_in(words: list[str]) -> str:
    ends_in_one = len(words) > 1 and len(words[-1]) > 1 and _HINT_OF.get(words[-1]) == "setting"
    return "setting" if ends_in_one or words == ["learning", "rate"] else ""


def names_a_measure(header: str) -> bool:
    return bool(measure_in(header)) or "↑" in header or "↓" in header


def names_the_score(header: str) -> bool:
    """ "Mean reward" does, but "Value network" may be an option, and "time" a mere by-product."""
    words = words_of(header)
    return bool(words & _OUTRIGHT) and words <= _OUTRIGHT | _ASPECTS | MEAN | RATE


def names_a_cost(header: str) -> bool:
    """A plain time, loss or error, of which less is better. "Survival time" is not one."""
    words = words_of(header)
    plain = _COSTS | _ASPECTS | MEAN | RATE | {"median", *TIME_WORDS}
    return bool(words & _COSTS) and words <= plain and not _PER_SECOND.search(header)


def names_a_time(header: str) -> bool:
    return names_a_cost(header) and not words_of(header) & {"loss", "error", "errors", "delay", "lag"}


def better_named(header: str) -> str | None:
    """Which way is better, if the name leaves no doubt."""
    words = words_of(header)
    if "↓" in header or names_a_cost(header) or (words and words <= FAILURES) or _is_rate_of_setbacks(words):
        return "lower"
    if "↑" in header or names_a_gain(header) or (_PER_SECOND.search(header) and not words & FAILURES):
        return "higher"
    less = words & _ALWAYS_COSTS or words - _ASPECTS - MEAN == {"cost"}
    return "lower" if less and not words & _TURNS_ROUND else None


def _is_rate_of_setbacks(words: frozenset[str]) -> bool:
    return bool(words & SETBACKS and words & RATE) and words <= SETBACKS | RATE


def measure_in(header: str) -> frozenset[str]:
    """The words that say what is measured: "time" in "old time"."""
    return words_of(header) & (_OUTRIGHT | _COSTS | _MEASURES)


def names_a_status_code(header: str) -> bool:
    return bool(_STATUS_CODE.search(" ".join(split_words(header))))


def names_a_gain(header: str) -> bool:
    """A measure of which more is plainly better. A bare "score" may be golf's."""
    words = words_of(header)
    return bool(words & _GAINS) and words <= _GAINS | _ASPECTS | MEAN | RATE | {"score"}


def names_a_success(header: str) -> bool:
    """Whether a yes below it is good news."""
    words = words_of(header)
    return bool(words & (_OUTRIGHT | _GAINS | _SUCCESSES)) and not words & {"not", "no"}


def could_be_the_score(header: str) -> bool:
    """As opposed to a by-product, such as the number of moves."""
    return bool(words_of(header) & _OUTRIGHT) or names_a_cost(header)


def names_an_aspect(header: str) -> bool:
    """ "wall time" beside "cpu time" is another measure, where "old time" beside "new time" is an option."""
    return names_a_measure(header) and words_of(header) <= _OUTRIGHT | _COSTS | _MEASURES | _ASPECTS


def spread_named(header: str) -> str:
    """The role "error" for a standard error, "sd", or nothing."""
    if _STANDARD_ERROR.search(" ".join(split_words(header))):
        return "error"
    words = words_of(header)
    return "sd" if words & SD_WORDS or {"st", "dev"} <= words or {"standard", "dev"} <= words else ""


def names_a_statistic(header: str) -> bool:
    """ "Mean time" does, but "std::sort" and "max pooling" are options."""
    statistics, words = MEAN | SD_WORDS | TOTAL | STATISTIC, words_of(header)
    fillers = word_set("grand overall row of all runs standard st dev") | _OUTRIGHT | _COSTS
    return bool(words & statistics or spread_named(header)) and words <= statistics | fillers


def name_parts_of_one_run(headers: Sequence[str]) -> bool:
    """Such as min, avg and max, or p50 and p99, or real, user and sys."""
    statistics = all(names_a_statistic(header) or _PERCENTILE.fullmatch(header) for header in headers)
    return statistics or {"user", "sys"} <= {header.casefold().removesuffix("tem") for header in headers}


def score_rank(header: str, unit: str = "") -> int:
    """Lower is likelier to be what is judged."""
    words = words_of(header)
    signs = (
        names_the_score(header) and "test" in words,
        names_the_score(header) and bool(words & PERFORMANCES),
        names_the_score(header) and not words & {"train", "training"},
        names_the_score(header),
        names_a_cost(header) or is_time(unit) or bool(words & _OBJECTIVES),
        bool(words & _OUTRIGHT),
        names_a_measure(header) or bool(words & MEAN),
    )
    return next((rank for rank, sign in enumerate(signs) if sign), len(signs))
