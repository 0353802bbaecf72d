/* The entry that Regina's `regina` command calls. Without it, a host that runs with this library in
 * LD_LIBRARY_PATH could not start that command. */

int main(int count, char **words);
int __regina_faked_main(int count, char **words);

int __regina_faked_main(int count, char **words) {
    return main(count, words);
}
