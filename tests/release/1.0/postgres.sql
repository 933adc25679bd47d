SET statement_timeout = 0;
SET lock_timeout = 0;
SET idle_in_transaction_session_timeout = 0;
SET client_encoding = 'UTF8';
SET standard_conforming_strings = on;
SELECT pg_catalog.set_config('search_path', '', false);
SET check_function_bodies = false;
SET xmloption = content;
SET client_min_messages = warning;
SET row_security = off;
SET default_tablespace = '';
SET default_table_access_method = heap;
CREATE TABLE public.accounts (
    id bigint NOT NULL,
    name text NOT NULL,
    name_key text NOT NULL,
    school text NOT NULL,
    school_key text NOT NULL,
    created_at double precision NOT NULL,
    email text,
    email_key text,
    password_hash text
);
CREATE SEQUENCE public.accounts_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;
ALTER SEQUENCE public.accounts_id_seq OWNED BY public.accounts.id;
CREATE TABLE public.alembic_version (
    version_num character varying(32) NOT NULL
);
CREATE TABLE public.games (
    id text NOT NULL,
    rules text NOT NULL,
    rounds integer NOT NULL,
    seconds double precision NOT NULL,
    a_name text NOT NULL,
    b_name text NOT NULL,
    a_account bigint,
    b_account bigint,
    room text,
    room_key text,
    opener integer NOT NULL,
    started_at double precision NOT NULL,
    moves bytea NOT NULL,
    ended_at double precision,
    a_score integer,
    b_score integer,
    winner integer,
    reason text,
    a_rating integer,
    b_rating integer,
    a_change integer
);
CREATE TABLE public.nodes (
    id text NOT NULL,
    expires_at double precision NOT NULL
);
CREATE TABLE public.ratings (
    account bigint NOT NULL,
    rules text NOT NULL,
    rating integer NOT NULL,
    wins integer NOT NULL,
    losses integer NOT NULL,
    draws integer NOT NULL,
    school_key text NOT NULL
);
CREATE TABLE public.tables (
    id text NOT NULL,
    node text,
    a_token text,
    b_token text,
    game text NOT NULL,
    rated boolean NOT NULL,
    a_kind text NOT NULL,
    b_kind text NOT NULL,
    rules text NOT NULL,
    rounds integer NOT NULL,
    seconds double precision NOT NULL,
    a_name text NOT NULL,
    b_name text NOT NULL,
    a_account bigint,
    b_account bigint,
    room text,
    room_key text,
    opener integer NOT NULL,
    started_at double precision NOT NULL,
    moves bytea NOT NULL,
    ended_at double precision,
    a_score integer,
    b_score integer,
    winner integer,
    reason text
);
CREATE TABLE public.tickets (
    id bigint NOT NULL,
    node text NOT NULL,
    line text NOT NULL,
    name text NOT NULL,
    rules text NOT NULL,
    rounds integer NOT NULL,
    seconds double precision NOT NULL,
    rated boolean NOT NULL,
    account bigint,
    room text
);
CREATE SEQUENCE public.tickets_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;
ALTER SEQUENCE public.tickets_id_seq OWNED BY public.tickets.id;
ALTER TABLE ONLY public.accounts ALTER COLUMN id SET DEFAULT nextval('public.accounts_id_seq'::regclass);
ALTER TABLE ONLY public.tickets ALTER COLUMN id SET DEFAULT nextval('public.tickets_id_seq'::regclass);
INSERT INTO public.accounts VALUES (2, '민준', '민준', '', '', 1798180173.4915836, NULL, NULL, '$argon2id$v=19$m=19456,t=2,p=1$hxZ6ySASpXgkZnuLw+g3rQ$nntxaqFgXLwylmf01I0Pd4owbxqFuUpNEPHIbjxhYKw');
INSERT INTO public.accounts VALUES (1, 'ada', 'ada', 'Hill School', 'hill school', 1798180173.432204, 'ada@example.org', 'ada@example.org', '$argon2id$v=19$m=19456,t=2,p=1$Sxw07GgJ/I7f8+9w9cbUmg$eB0YD7CoXrB2v380eZEduVe9XjbUoGVbyTQ31xO6kMI');
INSERT INTO public.accounts VALUES (3, 'open', 'open', 'Dale', 'dale', 1798180173.5169508, 'open@example.org', 'open@example.org', NULL);
INSERT INTO public.alembic_version VALUES ('tictactoe_0001');
INSERT INTO public.games VALUES ('01a2abe3-f701-7535-80a8-637dd8fa719a', 'renju', 1, 60, 'ada', 'deleted', 1, NULL, NULL, NULL, 0, 1798180173.5694437, '\x', 1798180173.580139, 0, 0, 0, 'resign', 1510, 1490, 10);
INSERT INTO public.games VALUES ('01a2abe3-f745-7fcc-898a-d917a744516f', 'omok', 2, 60, 'ada', '민준', 1, 2, 'Club', 'club', 0, 1798180173.6373203, '\x245830593c5a485b54ff3c00', 1798180173.6879032, 1, 0, 0, 'resign', 1510, 1490, 10);
INSERT INTO public.ratings VALUES (1, 'renju', 1510, 1, 0, 0, 'hill school');
INSERT INTO public.ratings VALUES (1, 'omok', 1510, 1, 0, 0, 'hill school');
INSERT INTO public.ratings VALUES (2, 'omok', 1490, 0, 1, 0, '');
INSERT INTO public.tables VALUES ('01a2abe3-f701-7535-80a8-637dd8fa719a', NULL, '5afac513e32c8b890e605a59a75ba97a', 'b1d66116be2b52e4ce1df3f4d66bbc6e', '01a2abe3-f701-7535-80a8-637dd8fa719a', true, 'person', 'person', 'renju', 1, 60, 'ada', 'deleted', 1, NULL, NULL, NULL, 0, 1798180173.5694437, '\x', 1798180173.580139, 0, 0, 0, 'resign');
INSERT INTO public.tables VALUES ('01a2abe3-f787-79c8-81b4-1412d90384a0', 'single', 'afbe4c6329ff76a46d0f64d5ebca19ed', '54b07d012057d902425de24e6d964824', '01a2abe3-f787-79c8-81b4-1412d90384a0', true, 'person', 'person', 'omok', 2, 90, '민준', 'ada', 2, 1, NULL, NULL, 0, 1798180173.7037935, '\x245830593c5a485b54ff3c', NULL, NULL, NULL, NULL, NULL);
INSERT INTO public.tables VALUES ('01a2abe3-f7c0-7412-8f3f-225698bd2607', 'single', '4367f2f0f8a4699e77379b56f341b8ee', NULL, '01a2abe3-f7c0-7412-8f3f-225698bd2607', false, 'person', 'easy', 'standard', 1, 60, 'guest-344307', 'bot-easy', NULL, NULL, NULL, NULL, 0, 1798180173.7605143, '\x7052', NULL, NULL, NULL, NULL, NULL);
INSERT INTO public.tables VALUES ('01a2abe3-f745-7fcc-898a-d917a744516f', NULL, '003a80b918fb62de58579e79b5c36125', '2320ad72e4ebd686fd8f7e2e17c705fd', '01a2abe3-f745-7fcc-898a-d917a744516f', true, 'person', 'person', 'omok', 2, 60, 'ada', '민준', 1, 2, 'Club', 'club', 0, 1798180173.6373203, '\x245830593c5a485b54ff3c00', 1798180173.6879032, 1, 0, 0, 'resign');
SELECT pg_catalog.setval('public.accounts_id_seq', 4, true);
SELECT pg_catalog.setval('public.tickets_id_seq', 1, false);
ALTER TABLE ONLY public.accounts
    ADD CONSTRAINT accounts_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.alembic_version
    ADD CONSTRAINT alembic_version_pkc PRIMARY KEY (version_num);
ALTER TABLE ONLY public.games
    ADD CONSTRAINT games_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.nodes
    ADD CONSTRAINT nodes_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.ratings
    ADD CONSTRAINT ratings_pkey PRIMARY KEY (account, rules);
ALTER TABLE ONLY public.tables
    ADD CONSTRAINT tables_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.tickets
    ADD CONSTRAINT tickets_pkey PRIMARY KEY (id);
CREATE UNIQUE INDEX accounts_by_email ON public.accounts USING btree (email_key);
CREATE UNIQUE INDEX accounts_by_name ON public.accounts USING btree (name_key);
CREATE INDEX accounts_by_school ON public.accounts USING btree (school_key, id);
CREATE INDEX games_by_a_account ON public.games USING btree (a_account, ended_at) WHERE (a_account IS NOT NULL);
CREATE INDEX games_by_b_account ON public.games USING btree (b_account, ended_at) WHERE (b_account IS NOT NULL);
CREATE INDEX games_by_end ON public.games USING btree (ended_at);
CREATE INDEX games_by_room_key ON public.games USING btree (room_key, ended_at) WHERE (room_key IS NOT NULL);
CREATE INDEX ratings_by_school ON public.ratings USING btree (rules, school_key, rating, account);
CREATE INDEX ratings_overall ON public.ratings USING btree (rules, rating, account);
CREATE INDEX tables_by_a_account ON public.tables USING btree (a_account) WHERE (a_account IS NOT NULL);
CREATE INDEX tables_by_a_token ON public.tables USING btree (a_token) WHERE (a_token IS NOT NULL);
CREATE INDEX tables_by_b_account ON public.tables USING btree (b_account) WHERE (b_account IS NOT NULL);
CREATE INDEX tables_by_b_token ON public.tables USING btree (b_token) WHERE (b_token IS NOT NULL);
CREATE INDEX tables_without_node ON public.tables USING btree (ended_at) WHERE (node IS NULL);
CREATE UNIQUE INDEX tickets_by_account ON public.tickets USING btree (account);
CREATE INDEX tickets_by_line ON public.tickets USING btree (line, id);
ALTER TABLE ONLY public.games
    ADD CONSTRAINT games_a_account_fkey FOREIGN KEY (a_account) REFERENCES public.accounts(id);
ALTER TABLE ONLY public.games
    ADD CONSTRAINT games_b_account_fkey FOREIGN KEY (b_account) REFERENCES public.accounts(id);
ALTER TABLE ONLY public.ratings
    ADD CONSTRAINT ratings_account_fkey FOREIGN KEY (account) REFERENCES public.accounts(id);
ALTER TABLE ONLY public.tables
    ADD CONSTRAINT tables_a_account_fkey FOREIGN KEY (a_account) REFERENCES public.accounts(id);
ALTER TABLE ONLY public.tables
    ADD CONSTRAINT tables_b_account_fkey FOREIGN KEY (b_account) REFERENCES public.accounts(id);
